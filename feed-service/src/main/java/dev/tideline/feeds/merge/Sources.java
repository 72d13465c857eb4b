package dev.tideline.feeds.merge;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.PostsApi;
import dev.tideline.common.posts.Slice;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * The candidates of a feed, newest first and without a gap.
 *
 * <p>What always holds: a slice has every post of the viewer's feed between its bounds, apart from deliveries in
 * flight. Timelines are merged only down to the highest of their floors, since below it one of them may lack a post.
 * Postgres takes over at exactly that ID. A timeline that cannot be read is complete nowhere, so Redis being away,
 * empty or stale is the same case as a reader who has scrolled past the floor.
 */
@Component
public class Sources {
    private final CachedSource cached;
    private final PostsApi posts;
    private final Counter fallbacks;

    Sources(CachedSource cached, PostsApi posts, MeterRegistry meters) {
        this.cached = cached;
        this.posts = posts;
        this.fallbacks = meters.counter("tideline.feed.fallbacks");
    }

    public Candidates of(Viewer viewer, PostId after) {
        return new Candidates(viewer, after);
    }

    /** The candidates of one request. */
    public final class Candidates {
        private final Viewer viewer;
        private final PostId after;
        private Slice known = Slice.unknown(PostId.NEWEST);

        private Candidates(Viewer viewer, PostId after) {
            this.viewer = viewer;
            this.after = after;
        }

        /** At most {@code count} IDs. The slice may be empty, but always reaches below the place. */
        public Slice below(PostId place, int count) {
            if (!known.reachesBelow(place)) {
                known = cached.read(viewer, place, after, count);
            }
            if (!known.reachesBelow(place)) {
                known = fromPostgres(place, count);
            }
            return known.below(place).above(after).newest(count);
        }

        private Slice fromPostgres(PostId place, int count) {
            fallbacks.increment();
            Set<UserId> authors = Stream.concat(Stream.of(viewer.id()), viewer.followees().stream())
                    .filter(viewer::reads)
                    .collect(Collectors.toSet());
            return posts.newest(new PostsApi.Query(authors, place, after, count));
        }
    }
}
