package dev.tideline.common.timeline;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.redis.Copy;
import dev.tideline.common.redis.RedisView;
import dev.tideline.common.redis.RedisView.Range;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apiguardian.api.API;

/**
 * Reads timelines for a page, with plain range reads and no script.
 *
 * <p>A timeline's header is its first member and its floor the last, so any read from the top proves itself: the header
 * says whether it may be used, and it is complete above the last member read. A first page reads as much of the feed's
 * top as it needs. A later page reads all of the feed, because with two commands, one for the header and one for its
 * part, a fill could come between them and end the scroll too early. An author's timeline changes seldom and may have
 * many readers, so it is read whole and kept in the near cache.
 */
@API(status = INTERNAL)
public final class TimelineReads {

    private static final Copy.Decoder<Optional<Reading>> MEMBERS = Members::reading;

    private TimelineReads() {}

    /** Sends what {@link #read} will probably have to ask Redis for. */
    public static void prefetch(RedisView view, List<Timeline> timelines, PostId before, int count) {
        view.prefetch(timelines.stream()
                .filter(timeline -> readable(view.guess(timeline.key())).isEmpty())
                .map(timeline -> rangeOf(timeline, before, count))
                .toList());
    }

    /**
     * Reads each timeline from its top, at least as far as {@code count} IDs below {@code before}. Leaves out those
     * that are missing, being filled, or on a server that is away. A reading that stops short of the floor describes
     * only the part that was read.
     */
    public static Map<Timeline, Reading> read(RedisView view, List<Timeline> timelines, PostId before, int count) {
        Map<Timeline, Reading> readings = new HashMap<>();
        List<Timeline> notNear = new ArrayList<>();
        for (Timeline timeline : timelines) {
            readable(view.current(timeline.key()))
                    .ifPresentOrElse(reading -> readings.put(timeline, reading), () -> notNear.add(timeline));
        }
        Map<String, Copy> replies = view.read(notNear.stream()
                .map(timeline -> rangeOf(timeline, before, count))
                .toList());
        readings.putAll(readingsIn(replies, notNear));
        return readings;
    }

    /** All of each timeline, from Redis itself. Throws unless Redis has answered for every one. */
    static Map<Timeline, Reading> readWhole(RedisView view, List<Timeline> timelines) {
        List<Range> ranges = timelines.stream()
                .map(timeline -> rangeOf(timeline, PostId.OLDEST, 0))
                .toList();
        return readingsIn(view.readAll(ranges), timelines);
    }

    private static Map<Timeline, Reading> readingsIn(Map<String, Copy> replies, List<Timeline> timelines) {
        Map<Timeline, Reading> readings = new HashMap<>();
        for (Timeline timeline : timelines) {
            readable(Optional.ofNullable(replies.get(timeline.key())))
                    .ifPresent(reading -> readings.put(timeline, reading));
        }
        return readings;
    }

    private static Range rangeOf(Timeline timeline, PostId before, int count) {
        boolean isFeed = timeline.isFeed();
        int headerIdsAndOneMore = count + 1;
        return new Range(
                timeline.key(), isFeed && before.equals(PostId.NEWEST) ? headerIdsAndOneMore : Range.END, !isFeed);
    }

    private static Optional<Reading> readable(Optional<Copy> copy) {
        return copy.flatMap(near -> near.decode(MEMBERS));
    }
}
