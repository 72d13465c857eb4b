package dev.tideline.feeds.merge;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.posts.Slice;
import dev.tideline.common.timeline.Reading;
import dev.tideline.common.timeline.Timeline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The timelines that one turn of a page needs, and what is known of them below its place. */
final class Readings {
    private final PostId before;
    private final int count;
    private final List<Timeline> wanted = new ArrayList<>();
    private final Map<Timeline, Reading> known = new HashMap<>();
    private final List<Slice> shared = new ArrayList<>();

    Readings(PostId before, int count) {
        this.before = before;
        this.count = count;
    }

    /** Those that were asked for and not found are missing. */
    void add(List<Timeline> asked, Map<Timeline, Reading> found) {
        wanted.addAll(asked);
        known.putAll(found);
    }

    /** Adds what another page has read. */
    void addShared(Slice slice) {
        shared.add(slice);
    }

    /** Takes the part that is needed from a timeline that has just been filled. */
    void addFilled(Timeline timeline, Reading whole) {
        known.put(
                timeline,
                new Reading(whole.summary(), whole.slice().below(before).newest(count)));
    }

    Optional<Reading> of(Timeline timeline) {
        return Optional.ofNullable(known.get(timeline));
    }

    void treatAsMissing(Timeline timeline) {
        known.remove(timeline);
    }

    /** A feed comes first, since it is the most to gain from a fill. */
    List<Timeline> missing() {
        return wanted.stream()
                .filter(timeline -> !known.containsKey(timeline))
                .sorted(Comparator.comparing(timeline -> timeline.kind() != Timeline.Kind.FEED))
                .toList();
    }

    /** A timeline that is still missing is complete nowhere, and then neither is the result. */
    Slice merge() {
        List<Slice> slices = new ArrayList<>(shared);
        for (Timeline timeline : wanted) {
            slices.add(of(timeline).map(Reading::slice).orElseGet(() -> Slice.unknown(before)));
        }
        return Slice.merge(slices, count);
    }
}
