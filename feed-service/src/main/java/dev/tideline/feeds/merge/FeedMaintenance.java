package dev.tideline.feeds.merge;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.timeline.Reading;
import dev.tideline.common.timeline.Summary;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.common.timeline.TimelineSettings;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import org.springframework.stereotype.Component;

/** What a read sets going in the background to make later reads fast. None of it is needed to make them right. */
@Component
class FeedMaintenance {

    private final Renewals renewals;
    private final ReadNotes readNotes;
    private final DeepFillRequests deepFills;
    private final TimelineSettings settings;
    private final Clock clock;

    FeedMaintenance(
            Renewals renewals,
            ReadNotes readNotes,
            DeepFillRequests deepFills,
            TimelineSettings settings,
            Clock clock) {
        this.renewals = renewals;
        this.readNotes = readNotes;
        this.deepFills = deepFills;
        this.settings = settings;
        this.clock = clock;
    }

    /** For timelines that were read for {@code count} IDs between two bounds. */
    void afterRead(Map<Timeline, Reading> readings, PostId before, PostId after, int count) {
        Instant now = clock.instant();
        readings.forEach((timeline, reading) -> {
            Summary summary = reading.summary();
            renewals.addIfDue(timeline, summary.readAt(), now);
            if (!timeline.isFeed()) {
                return;
            }
            if (ReadNotes.isFirstOfHerDay(timeline.owner(), summary.readAt(), now)) {
                readNotes.add(timeline.owner());
            }
            boolean isNearFloor = reading.slice().below(before).ids().size() < count;
            if (isNearFloor && summary.floor().isAbove(after) && summary.canDeepen(settings.cap())) {
                deepFills.add(timeline.owner());
            }
        });
    }

    void afterMiss(Timeline timeline) {
        if (timeline.isFeed()) {
            renewals.add(timeline);
            readNotes.add(timeline.owner());
        }
    }
}
