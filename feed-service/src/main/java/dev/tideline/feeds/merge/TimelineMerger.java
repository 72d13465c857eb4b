package dev.tideline.feeds.merge;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.posts.Slice;
import dev.tideline.common.redis.RedisView;
import dev.tideline.common.timeline.Fills;
import dev.tideline.common.timeline.Reading;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.common.timeline.TimelineReads;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Reads timelines from Redis, fills those that are missing, and merges them into one slice. */
@Component
class TimelineMerger {

    /** Reading further than the page needs costs little, and shows that a floor is near before it is reached. */
    private static final int LOOK_AHEAD = 2;

    /** A page that lacks more timelines than this comes from Postgres, and the next pages fill the rest. */
    private static final int MOST_FILLS = 5;

    /**
     * What one request wants merged.
     *
     * @param timelines in the order in which they are worth filling
     * @param followVersion a feed with a lower stamp was filled before her latest follow, and counts as missing
     * @param after nothing at or below this ID is wanted
     */
    record Wanted(List<Timeline> timelines, long followVersion, PostId after) {

        boolean isOutdated(Timeline timeline, Reading reading) {
            return timeline.kind() == Timeline.Kind.FEED && reading.summary().stamp() < followVersion;
        }
    }

    private final Fills fills;
    private final FeedMaintenance maintenance;
    private final Clock clock;

    TimelineMerger(Fills fills, FeedMaintenance maintenance, Clock clock) {
        this.fills = fills;
        this.maintenance = maintenance;
        this.clock = clock;
    }

    void prefetch(RedisView view, List<Timeline> timelines, PostId before, int needed) {
        TimelineReads.prefetch(view, timelines, before, needed * LOOK_AHEAD);
    }

    /** A timeline that is still missing is complete nowhere, and then neither is the result. */
    Slice merge(RedisView view, Wanted wanted, PostId before, int needed) {
        int count = needed * LOOK_AHEAD;
        Map<Timeline, Reading> readings = TimelineReads.read(view, wanted.timelines(), before, count);
        readings.entrySet().removeIf(read -> wanted.isOutdated(read.getKey(), read.getValue()));
        if (readings.size() < wanted.timelines().size()) {
            fillMissing(wanted.timelines(), readings);
        }
        maintenance.afterRead(readings, before, wanted.after(), count);

        List<Slice> slices = new ArrayList<>();
        for (Timeline timeline : wanted.timelines()) {
            Reading reading = readings.get(timeline);
            slices.add(
                    reading == null
                            ? Slice.unknown(before)
                            : reading.slice().below(before).newest(count));
        }
        return Slice.merge(slices, count);
    }

    private void fillMissing(List<Timeline> timelines, Map<Timeline, Reading> readings) {
        List<Timeline> missing = timelines.stream()
                .filter(timeline -> !readings.containsKey(timeline))
                .limit(MOST_FILLS)
                .toList();
        for (Timeline timeline : missing) {
            maintenance.afterMiss(timeline);
            fills.fill(timeline, clock.instant(), Fills.Reason.READ)
                    .ifPresent(filled -> readings.put(timeline, filled));
        }
    }
}
