package dev.tideline.common.lookups;

import dev.tideline.common.cache.Cache;
import dev.tideline.common.cache.Cached;
import dev.tideline.common.cache.Caches;
import dev.tideline.common.cache.RecordCodec;
import dev.tideline.common.cache.Round;
import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.people.Profile;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.Post;
import dev.tideline.common.posts.PostsApi;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.redis.Keys;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.springframework.context.annotation.Import;
import org.springframework.stereotype.Component;

/** Posts, profiles and viewers, from Redis where it has them and otherwise from the service that owns them. */
@Component
@Import(Caches.class)
public final class Lookups {

    /** There is one set of pulled authors, so its cache has one key. */
    private static final String ALL = "all";

    private record PulledAuthors(Set<UserId> ids) {
        PulledAuthors {
            ids = Set.copyOf(ids);
        }
    }

    public record Found(Map<PostId, Post> posts, Map<UserId, Profile> profiles) {}

    private final Caches caches;
    private final Cache<String, PulledAuthors> pulled;
    private final Cache<PostId, Post> posts;
    private final Cache<UserId, Profile> profiles;
    private final Cache<Identity, Viewer> viewers;

    Lookups(Caches caches, PostsApi postsApi, PeopleApi people) {
        this.caches = caches;
        pulled = caches.of(new Cached<>(
                "pulled",
                PulledAuthors.class,
                2,
                all -> Keys.pulledAuthors(),
                all -> Map.of(ALL, new PulledAuthors(people.pulledAuthors()))));
        posts = caches.of(new Cached<>(
                "posts",
                Post.class,
                new PostCodec(),
                RecordCodec.FORMAT,
                Keys::post,
                ids -> index(postsApi.posts(ids), Post::id)));
        profiles = caches.of(new Cached<>(
                "profiles",
                Profile.class,
                new RecordCodec<>(Profile.class),
                RecordCodec.FORMAT,
                Keys::profile,
                ids -> index(people.profiles(ids), Profile::id)));
        viewers = caches.of(new Cached<>(
                "viewers",
                Viewer.class,
                new RecordCodec<>(Viewer.class),
                RecordCodec.FORMAT,
                Keys::viewer,
                ids -> index(people.viewers(ids), Viewer::identity)));
    }

    public Cache<PostId, Post> posts() {
        return posts;
    }

    public Cache<UserId, Profile> profiles() {
        return profiles;
    }

    /** Both in one multi-get. */
    public Found together(Collection<PostId> postIds, Collection<UserId> userIds) {
        Round round = caches.round();
        Cache<PostId, Post>.Lookup ofPosts = posts.lookUp(postIds, round);
        Cache<UserId, Profile>.Lookup ofProfiles = profiles.lookUp(userIds, round);
        return new Found(ofPosts.result(), ofProfiles.result());
    }

    /** Adds those of these posts and profiles that it lacks, if any, with one more multi-get. */
    public Found complete(Found some, Collection<PostId> postIds, Collection<UserId> userIds) {
        if (some.posts().keySet().containsAll(postIds)
                && some.profiles().keySet().containsAll(userIds)) {
            return some;
        }
        Found more = together(
                postIds.stream().filter(id -> !some.posts().containsKey(id)).toList(),
                userIds.stream().filter(id -> !some.profiles().containsKey(id)).toList());
        return new Found(union(some.posts(), more.posts()), union(some.profiles(), more.profiles()));
    }

    /** Refuses a caller who has no profile. */
    public Viewer viewer(Identity identity) {
        return viewers.get(identity).orElseThrow(Problem::profileRequired);
    }

    public Set<UserId> pulledAuthors() {
        return pulled.get(ALL).orElseThrow().ids();
    }

    private static <K, V> Map<K, V> union(Map<K, V> some, Map<K, V> more) {
        Map<K, V> all = new HashMap<>(some);
        all.putAll(more);
        return all;
    }

    private static <K, V> Map<K, V> index(List<V> values, Function<V, K> key) {
        return values.stream().collect(Collectors.toMap(key, value -> value));
    }
}
