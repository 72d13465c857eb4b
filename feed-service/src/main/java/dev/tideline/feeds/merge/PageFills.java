package dev.tideline.feeds.merge;

import static java.util.stream.Collectors.toMap;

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
import java.util.Set;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Fills the timelines that a page has found missing. When many pages do so at once, as after Redis has been emptied,
 * they share their calls to the other services. Pages that lack only authors' timelines do not wait behind those that
 * lack a feed, which costs far more.
 */
@Component
class PageFills {
    private static final Logger log = LoggerFactory.getLogger(PageFills.class);

    /** A page fills this many timelines, and leaves the rest to the next pages. */
    private static final int MOST_FOR_A_PAGE = 500;

    /** Those of eight readers who have nothing in Redis. Their feeds' queries run one after another. */
    private static final int TIMELINES_A_BATCH = 24;

    private final SharedLoads<Timeline, Reading> withFeeds;
    private final SharedLoads<Timeline, Reading> withoutFeeds;

    PageFills(Fills fills, Clock clock) {
        Function<Set<Timeline>, Map<Timeline, Reading>> fill = timelines -> {
            Instant now = clock.instant();
            return fills.fillAll(timelines.stream().collect(toMap(any -> any, any -> now)), Fills.Reason.READ);
        };
        withFeeds = new SharedLoads<>(TIMELINES_A_BATCH, fill);
        withoutFeeds = new SharedLoads<>(TIMELINES_A_BATCH, fill);
    }

    /**
     * Returns those that could be filled.
     *
     * @param missing a feed, if there is one, comes first
     */
    Map<Timeline, Reading> fill(List<Timeline> missing) {
        Set<Timeline> some = Set.copyOf(missing.subList(0, Math.min(missing.size(), MOST_FOR_A_PAGE)));
        Map<Timeline, Reading> filled =
                new HashMap<>(missing.get(0).kind() == Timeline.Kind.FEED ? withHerFeed(some) : ofAuthors(some));
        filled.keySet().retainAll(some); // The rest are other readers'.
        return filled;
    }

    private Map<Timeline, Reading> withHerFeed(Set<Timeline> timelines) {
        Turn.makeWayForQuickerRequests();
        return withFeeds.load(timelines);
    }

    private Map<Timeline, Reading> ofAuthors(Set<Timeline> timelines) {
        try {
            return withoutFeeds.load(timelines);
        } catch (RedisUnavailableException | Problem e) {
            log.debug("The page goes on without filling its authors' timelines: {}", e.getMessage());
            return Map.of();
        }
    }
}
