package dev.tideline.common.lookups;

import dev.tideline.common.cache.Cache;
import dev.tideline.common.cache.Caches;
import dev.tideline.common.cache.Round;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.Profile;
import dev.tideline.common.posts.Post;
import java.util.Collection;

/** Released methods of {@link Lookups} that the product no longer calls. */
abstract class RetiredLookups {

    private final Caches caches;

    RetiredLookups(Caches caches) {
        this.caches = caches;
    }

    abstract Cache<PostId, Post> posts();

    abstract Cache<UserId, Profile> profiles();

    /**
     * Both in one multi-get.
     *
     * @deprecated {@code Hydrator} finds what posts point to by itself
     */
    @Deprecated
    public Lookups.Found together(Collection<PostId> postIds, Collection<UserId> userIds) {
        Round round = caches.round();
        Cache<PostId, Post>.Lookup ofPosts = posts().lookUp(postIds, round);
        Cache<UserId, Profile>.Lookup ofProfiles = profiles().lookUp(userIds, round);
        return new Lookups.Found(ofPosts.result(), ofProfiles.result());
    }

    /**
     * Adds those of these posts and profiles that it lacks, if any, with one more multi-get.
     *
     * @deprecated {@code Hydrator} finds what posts point to by itself
     */
    @Deprecated
    public Lookups.Found complete(Lookups.Found some, Collection<PostId> postIds, Collection<UserId> userIds) {
        Lookups.Found more = together(
                postIds.stream().filter(id -> !some.posts().containsKey(id)).toList(),
                userIds.stream().filter(id -> !some.profiles().containsKey(id)).toList());
        return new Lookups.Found(
                Lookups.union(some.posts(), more.posts()), Lookups.union(some.profiles(), more.profiles()));
    }
}
