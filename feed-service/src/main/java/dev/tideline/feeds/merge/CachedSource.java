package dev.tideline.feeds.merge;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.Slice;
import dev.tideline.common.timeline.Fills;
import dev.tideline.common.timeline.Reading;
import dev.tideline.common.timeline.Summary;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.common.timeline.Timelines;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Reads and merges timelines, and fills those that are missing. */
@Component
class CachedSource {
    /** Reading further than the page needs costs little, and shows that a floor is near before it is reached. */
    static final int LOOK_AHEAD = 2;

    /** A page that lacks more timelines than this comes from Postgres, and the next pages fill the rest. */
    private static final int MOST_FILLS = 5;

    private final Timelines timelines;
    private final OwnReads ownReads;
    private final Fills fills;
    private final Upkeep upkeep;
    private final Clock clock;

    CachedSource(Timelines timelines, OwnReads ownReads, Fills fills, Upkeep upkeep, Clock clock) {
        this.timelines = timelines;
        this.ownReads = ownReads;
        this.fills = fills;
        this.upkeep = upkeep;
        this.clock = clock;
    }

    /** Her feed, her own posts, and those of the pulled authors she follows. */
    Slice homeFeed(Viewer viewer, PostId before, PostId after, int needed, Optional<OwnReads.Started> early) {
        Timeline feed = Timeline.feedOf(viewer.id());
        OwnReads.Started own = ownReads.start(viewer, before, needed, early);
        Readings readings = new Readings(before, needed * LOOK_AHEAD);
        readPulled(viewer, own.state(), before, needed, readings);
        readings.add(List.of(feed, Timeline.postsBy(viewer.id())), own.await());

        Optional<Summary> summary = readings.of(feed).map(Reading::summary);
        upkeep.noteRead(viewer.id(), summary);
        if (summary.isPresent() && summary.get().stamp() < viewer.followVersion()) {
            readings.treatAsMissing(feed); // It lacks somebody whom she has followed since.
        }
        fillMissing(readings);
        readings.of(feed).ifPresent(reading -> upkeep.deepenIfNear(viewer.id(), reading, after));
        return readings.merge();
    }

    Slice postsBy(UserId author, PostId before, int count) {
        List<Timeline> his = List.of(Timeline.postsBy(author));
        Readings readings = new Readings(before, count);
        readings.add(his, timelines.read(his, before, count));
        fillMissing(readings);
        return readings.merge();
    }

    /** Needs no round if other pages have shared them all. */
    private void readPulled(Viewer viewer, DeliveryState.Copy state, PostId before, int needed, Readings readings) {
        List<Timeline> asked = new ArrayList<>();
        for (UserId author : state.pulledAuthorsReadBy(viewer)) {
            state.postsBy(author, before, needed)
                    .ifPresentOrElse(readings::addShared, () -> asked.add(Timeline.postsBy(author)));
        }
        Map<Timeline, Reading> found = timelines.read(asked, before, needed * LOOK_AHEAD);
        found.forEach((timeline, reading) -> state.share(timeline.owner(), before, reading.slice()));
        readings.add(asked, found);
    }

    private void fillMissing(Readings readings) {
        readings.missing().stream()
                .limit(MOST_FILLS)
                .forEach(timeline -> fills.fill(timeline, clock.instant(), Fills.Reason.READ)
                        .ifPresent(whole -> readings.addFilled(timeline, whole)));
    }
}
