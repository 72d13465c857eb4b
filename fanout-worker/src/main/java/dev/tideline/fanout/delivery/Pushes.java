package dev.tideline.fanout.delivery;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.timeline.BulkPushes;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.common.timeline.TimelineSettings;
import dev.tideline.common.timeline.Timelines;
import dev.tideline.common.tracing.Traces;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.springframework.stereotype.Component;

/** Pushes posts into feeds, and counts what came of it. */
@Component
class Pushes {
    private final Timelines timelines;
    private final BulkPushes bulk;
    private final TimelineSettings settings;
    private final Clock clock;
    private final Traces traces;
    private final Counter passes;
    private final Counter deliveries;
    private final Counter notNeeded;
    private final Counter pulled;

    Pushes(
            Timelines timelines,
            BulkPushes bulk,
            TimelineSettings settings,
            Clock clock,
            Traces traces,
            MeterRegistry meters) {
        this.timelines = timelines;
        this.bulk = bulk;
        this.settings = settings;
        this.clock = clock;
        this.traces = traces;
        this.passes = meters.counter("tideline.fanout.passes");
        this.deliveries = meters.counter("tideline.fanout.deliveries");
        this.notNeeded = meters.counter("tideline.fanout.skips", "reason", "not_needed");
        this.pulled = meters.counter("tideline.fanout.skips", "reason", "pulled");
    }

    void toAll(List<PostId> posts, List<UserId> readers) {
        pass((long) posts.size() * readers.size(), () -> timelines.push(posts, feedsOf(readers)));
    }

    void toEach(Map<Timeline, List<PostId>> postsByFeed) {
        pass(postsByFeed.values().stream().mapToLong(List::size).sum(), () -> bulk.push(postsByFeed));
    }

    void toOnline(List<PostId> posts, List<UserId> readers) {
        deliveries.increment((double)
                timelines.pushIfReadSince(clock.instant().minus(settings.onlineWithin()), posts, feedsOf(readers)));
    }

    void countSkipped(List<PostId> posts) {
        pulled.increment(posts.size());
    }

    private void pass(long offered, LongSupplier push) {
        traces.within("push", () -> {
            long inserts = push.getAsLong();
            passes.increment();
            deliveries.increment((double) inserts);
            notNeeded.increment((double) (offered - inserts));
        });
    }

    private static List<Timeline> feedsOf(List<UserId> readers) {
        return readers.stream().map(Timeline::feedOf).toList();
    }
}
