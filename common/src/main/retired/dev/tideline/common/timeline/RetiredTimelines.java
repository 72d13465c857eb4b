package dev.tideline.common.timeline;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.posts.Slice;
import dev.tideline.common.redis.Redis;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Released methods of {@link Timelines} that the product no longer calls. */
abstract class RetiredTimelines {

    private final Redis redis;
    private final int cap;

    RetiredTimelines(Redis redis, int cap) {
        this.redis = redis;
        this.cap = cap;
    }

    abstract void renew(List<Timeline> timelines);

    /**
     * Reads up to {@code count} IDs below {@code before} from each timeline, and renews their lives. Leaves out those
     * that are missing or being filled.
     *
     * @deprecated this waits for the renewal, which pages leave to the background
     */
    @Deprecated
    public Map<Timeline, Reading> read(List<Timeline> timelines, PostId before, int count) {
        Map<Timeline, Reading> readings = TimelineReads.readWhole(redis.view(), timelines);
        renew(timelines);
        readings.replaceAll((timeline, whole) -> {
            Slice capped = whole.slice().newest(cap);
            Summary summary = whole.summary();
            return new Reading(
                    new Summary(capped.ids().size(), capped.floor(), summary.stamp(), summary.readAt()),
                    capped.below(before).newest(count));
        });
        return readings;
    }

    /** @deprecated the same as {@link #read}, which is done when the result is asked for */
    @Deprecated
    public Supplier<Map<Timeline, Reading>> startReading(List<Timeline> timelines, PostId before, int count) {
        return () -> read(timelines, before, count);
    }
}
