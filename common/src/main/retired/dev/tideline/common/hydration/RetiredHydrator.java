package dev.tideline.common.hydration;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.lookups.PostsWithParts;
import dev.tideline.common.lookups.ReadyPost;
import dev.tideline.common.lookups.ReadyProfile;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.PostReply;
import dev.tideline.common.redis.Redis;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Released methods of {@link Hydrator} that the product no longer calls. */
abstract class RetiredHydrator {

    private final Lookups lookups;
    private final Redis redis;

    RetiredHydrator(Lookups lookups, Redis redis) {
        this.lookups = lookups;
        this.redis = redis;
    }

    abstract Map<PostId, ShownPost> visibleTo(Viewer viewer, Place place, List<PostId> ids, PostsWithParts found);

    /**
     * Leaves out what the viewer may not see. The posts have been fetched, maybe with some of what they point to.
     *
     * @deprecated give the IDs alone, so that the near cache is used
     */
    @Deprecated
    public Map<PostId, PostReply> show(Viewer viewer, Place place, List<PostId> ids, Lookups.Found fetched) {
        Map<PostId, ReadyPost> posts = new HashMap<>();
        fetched.posts().forEach((id, post) -> posts.put(id, new ReadyPost(post)));
        PostsWithParts found = lookups.withParts(redis.view(), posts);
        Map<UserId, ReadyProfile> authors = new HashMap<>(found.authors());
        fetched.profiles().forEach((id, profile) -> authors.put(id, new ReadyProfile(profile)));
        return Hydrator.repliesOf(visibleTo(viewer, place, ids, new PostsWithParts(found.posts(), authors)));
    }
}
