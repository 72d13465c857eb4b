package dev.tideline.feeds.merge;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.tideline.common.cache.SharedLoads;
import dev.tideline.common.overload.Turn;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.redis.RedisUnavailableException;
import dev.tideline.common.timeline.Fills;
import dev.tideline.common.timeline.Reading;
import dev.tideline.common.timeline.Timeline;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Fills the timelines that a page has found missing. When many pages do so at once, as after Redis has been emptied,
 * they share their calls to the other services. Authors' timelines are cheap and may have many readers, so they never
 * wait in a batch with feeds.
 */
@Component
class PageFills {
    private static final Logger log = LoggerFactory.getLogger(PageFills.class);

    /** A page fills this many authors' timelines, and leaves the rest to the next pages. */
    private static final int MOST_AUTHORS = 500;

    /** The queries of a batch's feeds run one after another. */
    private static final int FEEDS_A_BATCH = 8;

    /** A reader who follows more fills her feed alone, so that no other waits for her query or is charged for it. */
    private static final int MOST_FOLLOWEES_IN_A_BATCH = 1_000;

    private final Fills fills;
    private final Clock clock;
    private final SharedLoads<Timeline, Reading> feeds = new SharedLoads<>(FEEDS_A_BATCH, this::fill);
    private final SharedLoads<Timeline, Reading> authors = new SharedLoads<>(MOST_AUTHORS, this::fill);

    PageFills(Fills fills, Clock clock) {
        this.fills = fills;
        this.clock = clock;
    }

    /** Empty if another fill of it is under way, or Redis is away. */
    Optional<Reading> ofFeed(Timeline feed, int followees) {
        Turn.makeWayForQuickerRequests();
        Set<Timeline> hers = Set.of(feed);
        return Optional.ofNullable((followees > MOST_FOLLOWEES_IN_A_BATCH ? fill(hers) : feeds.load(hers)).get(feed));
    }

    /** Returns those that could be filled. */
    Map<Timeline, Reading> ofAuthors(List<Timeline> missing) {
        if (missing.isEmpty()) {
            return Map.of();
        }
        try {
            Set<Timeline> some = missing.stream().limit(MOST_AUTHORS).collect(toSet());
            Map<Timeline, Reading> filled = new HashMap<>(authors.load(some));
            filled.keySet().retainAll(some); // The rest are for other pages.
            return filled;
        } catch (RedisUnavailableException | Problem e) {
            log.debug("The page goes on without filling its authors' timelines: {}", e.getMessage());
            return Map.of();
        }
    }

    private Map<Timeline, Reading> fill(Set<Timeline> timelines) {
        Instant now = clock.instant();
        return fills.fillAll(timelines.stream().collect(toMap(any -> any, any -> now)), Fills.Reason.READ);
    }
}
