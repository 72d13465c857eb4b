package dev.tideline.feeds.merge;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.Slice;
import dev.tideline.common.timeline.Fills;
import dev.tideline.common.timeline.Reading;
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
        int count = needed * LOOK_AHEAD;
        OwnReads.Started own = ownReads.start(viewer, before, needed, early);
        DeliveryState.Copy state = own.state();
        List<Slice> slices = new ArrayList<>();
        List<Timeline> unshared = new ArrayList<>();
        for (UserId author : state.pulledAuthorsReadBy(viewer)) {
            state.postsBy(author, before, needed)
                    .ifPresentOrElse(slices::add, () -> unshared.add(Timeline.postsBy(author)));
        }
        Map<Timeline, Reading> readings = timelines.read(unshared, before, count);
        readings.forEach((timeline, reading) -> state.share(timeline.owner(), before, reading.slice()));
        readings.putAll(own.await());

        Timeline feed = Timeline.feedOf(viewer.id());
        upkeep.noteRead(viewer.id(), Optional.ofNullable(readings.get(feed)).map(Reading::summary));
        readings.computeIfPresent(
                feed, (key, reading) -> reading.summary().stamp() < viewer.followVersion() ? null : reading);
        List<Timeline> wanted = new ArrayList<>(List.of(feed, Timeline.postsBy(viewer.id())));
        wanted.addAll(unshared);
        fillMissing(wanted, readings, before, count);
        Optional.ofNullable(readings.get(feed)).ifPresent(reading -> upkeep.deepenIfNear(viewer.id(), reading, after));

        readings.values().forEach(reading -> slices.add(reading.slice()));
        return readings.size() < wanted.size() ? Slice.unknown(before) : Slice.merge(slices, count);
    }

    Slice postsBy(UserId author, PostId before, int count) {
        List<Timeline> wanted = List.of(Timeline.postsBy(author));
        Map<Timeline, Reading> readings = timelines.read(wanted, before, count);
        fillMissing(wanted, readings, before, count);
        return readings.values().stream().map(Reading::slice).findAny().orElse(Slice.unknown(before));
    }

    private void fillMissing(List<Timeline> wanted, Map<Timeline, Reading> readings, PostId before, int count) {
        List<Timeline> missing = wanted.stream()
                .filter(timeline -> !readings.containsKey(timeline))
                .limit(MOST_FILLS)
                .toList();
        for (Timeline timeline : missing) {
            fills.fill(timeline, clock.instant(), Fills.Reason.READ)
                    .ifPresent(whole -> readings.put(
                            timeline,
                            new Reading(
                                    whole.summary(), whole.slice().below(before).newest(count))));
        }
    }
}
