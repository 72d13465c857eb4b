package dev.tideline.common.lookups;

import dev.tideline.common.events.Event;
import dev.tideline.common.lists.Lists;
import dev.tideline.common.redis.Keys;
import dev.tideline.common.redis.Redis;
import java.util.List;
import java.util.stream.Stream;

/** Deletes the cache entries that a change has made stale: first by the service that made it, then by a worker. */
public final class Invalidations {

    /** An import makes thousands stale at once, and Redis serves nobody else during a command. */
    private static final int KEYS_A_ROUND = 1_000;

    private final Redis redis;

    public Invalidations(Redis redis) {
        this.redis = redis;
    }

    public void apply(List<Event.Invalidation> changes) {
        List<String> stale =
                changes.stream().flatMap(change -> staleKeys(change).stream()).toList();
        Lists.partition(stale, KEYS_A_ROUND).forEach(keys -> redis.session().delete(keys));
    }

    private static List<String> staleKeys(Event.Invalidation change) {
        if (change instanceof Event.PostChanged post) {
            return List.of(Keys.post(post.postId()));
        }
        if (change instanceof Event.RepostsChanged reposts) {
            return Stream.concat(
                            reposts.originals().stream().map(Keys::repostCount),
                            reposts.reposters().stream().map(Keys::repostedBy))
                    .toList();
        }
        if (change instanceof Event.ProfileChanged profile) {
            return List.of(Keys.profile(profile.userId()), Keys.viewer(profile.identity()));
        }
        if (change instanceof Event.RelationsChanged relations) {
            return List.of(Keys.viewer(relations.identity()));
        }
        if (change instanceof Event.PulledAuthorsChanged) {
            return List.of(Keys.pulledAuthors());
        }
        if (change instanceof Event.PeopleImported imported) {
            return imported.viewers().stream().map(Keys::viewer).toList();
        }
        if (change instanceof Event.FollowersChanged) {
            return List.of();
        }
        throw new IllegalArgumentException("No keys are known for " + change);
    }
}
