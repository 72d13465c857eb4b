package dev.tideline.fanout.refill;

import dev.tideline.common.events.Event;
import dev.tideline.common.timeline.Fills;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.common.timeline.TimelineSettings;
import dev.tideline.common.timeline.Timelines;
import org.springframework.stereotype.Component;

/** Fills a feed again, if it exists and still needs it. A reader who has no feed gets none from here. */
@Component
public class Refills {
    private final Timelines timelines;
    private final Fills fills;
    private final TimelineSettings settings;

    Refills(Timelines timelines, Fills fills, TimelineSettings settings) {
        this.timelines = timelines;
        this.fills = fills;
        this.settings = settings;
    }

    public void handle(Event.Refill work) {
        if (work instanceof Event.FolloweesChanged change) {
            afterChange(change);
        } else if (work instanceof Event.FloorNeared neared) {
            deepen(neared);
        } else {
            throw new IllegalArgumentException("Nothing handles " + work);
        }
    }

    private void afterChange(Event.FolloweesChanged change) {
        Timeline feed = Timeline.feedOf(change.readerId());
        timelines
                .inspect(feed)
                .filter(summary -> summary.stamp() < change.version())
                .ifPresent(summary -> {
                    int depth = Math.min(Math.max(summary.size(), settings.firstFill()), settings.cap());
                    fills.refill(feed, summary, depth, Fills.Reason.FOLLOWEES_CHANGED);
                });
    }

    private void deepen(Event.FloorNeared neared) {
        Timeline feed = Timeline.feedOf(neared.readerId());
        timelines
                .inspect(feed)
                .filter(summary -> summary.canDeepen(settings.cap()))
                .ifPresent(summary -> fills.refill(feed, summary, settings.cap(), Fills.Reason.DEEPEN));
    }
}
