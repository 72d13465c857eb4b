package dev.tideline.feeds.paging;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.people.Profile;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.Post;
import dev.tideline.common.posts.PostReply;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Turns IDs into what a viewer may see of them: one multi-get for the posts, and one for their authors. */
@Component
class Hydrator {
    private final Lookups lookups;
    private final Clock clock;

    Hydrator(Lookups lookups, Clock clock) {
        this.clock = clock;
        this.lookups = lookups;
    }

    Map<PostId, PostReply> visibleTo(Viewer viewer, List<PostId> ids) {
        List<PostId> wanted =
                ids.stream().filter(id -> !viewer.hidden().contains(id)).toList();
        List<Post> posts = lookups.posts().getAll(wanted).values().stream()
                .filter(post -> viewer.reads(post.author()) && !post.isHeldBackFrom(viewer.id(), clock.instant()))
                .toList();
        Map<UserId, Profile> authors =
                lookups.profiles().getAll(posts.stream().map(Post::author).toList());
        Map<PostId, PostReply> visible = new HashMap<>();
        for (Post post : posts) {
            Profile author = authors.get(post.author());
            if (author != null) {
                visible.put(post.id(), PostReply.of(post, author));
            }
        }
        return visible;
    }
}
