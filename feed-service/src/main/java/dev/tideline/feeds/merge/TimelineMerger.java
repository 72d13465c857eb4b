package dev.tideline.feeds.merge;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.posts.Slice;
import dev.tideline.common.redis.RedisView;
import dev.tideline.common.timeline.Reading;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.common.timeline.TimelineReads;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Reads timelines from Redis, fills those that are missing, and merges them into one slice. */
@Component
class TimelineMerger {

    /** Reading further than the page needs costs little, and shows that a floor is near before it is reached. */
    private static final int LOOK_AHEAD = 2;

    /**
     * What one request wants merged.
     *
     * @param timelines a feed, if there is one, comes first
     * @param followVersion a feed with a lower stamp was filled before her latest follow, and counts as missing
     * @param followees how many authors the feed is made from
     * @param after nothing at or below this ID is wanted
     */
    record Wanted(List<Timeline> timelines, long followVersion, int followees, PostId after) {

        boolean isOutdated(Timeline timeline, Reading reading) {
            return timeline.isFeed() && reading.summary().stamp() < followVersion;
        }

        List<Timeline> missingFrom(Map<Timeline, Reading> readings) {
            return timelines.stream()
                    .filter(timeline -> !readings.containsKey(timeline))
                    .toList();
        }
    }

    private final PageFills fills;
    private final Fallback fallback;
    private final FeedMaintenance maintenance;

    TimelineMerger(PageFills fills, Fallback fallback, FeedMaintenance maintenance) {
        this.fills = fills;
        this.fallback = fallback;
        this.maintenance = maintenance;
    }

    void prefetch(RedisView view, List<Timeline> timelines, PostId before, int needed) {
        TimelineReads.prefetch(view, timelines, before, needed * LOOK_AHEAD);
    }

    /**
     * Postgres stands in for just those authors' timelines that are still missing. Without the feed the result is complete
     * nowhere, and the caller asks Postgres for everything.
     */
    Slice merge(RedisView view, Wanted wanted, PostId before, int needed) {
        int count = needed * LOOK_AHEAD;
        Map<Timeline, Reading> readings = TimelineReads.read(view, wanted.timelines(), before, count);
        readings.entrySet().removeIf(read -> wanted.isOutdated(read.getKey(), read.getValue()));
        if (readings.size() < wanted.timelines().size()) {
            fill(wanted, readings);
        }
        maintenance.afterRead(readings, before, wanted.after(), count);

        List<Slice> slices = new ArrayList<>();
        readings.values()
                .forEach(reading -> slices.add(reading.slice().below(before).newest(count)));
        if (readings.size() < wanted.timelines().size()) {
            List<Timeline> missing = wanted.missingFrom(readings);
            slices.add(
                    missing.get(0).isFeed()
                            ? Slice.unknown(before)
                            : fallback.inPlaceOf(missing, before, wanted.after(), count));
        }
        return Slice.merge(slices, count);
    }

    private void fill(Wanted wanted, Map<Timeline, Reading> readings) {
        List<Timeline> missing = wanted.missingFrom(readings);
        Timeline first = missing.get(0);
        if (first.isFeed()) {
            fills.ofFeed(first, wanted.followees()).ifPresent(feed -> readings.put(first, feed));
            maintenance.afterMiss(first);
        }
        readings.putAll(fills.ofAuthors(
                missing.stream().filter(timeline -> !timeline.isFeed()).toList()));
    }
}
