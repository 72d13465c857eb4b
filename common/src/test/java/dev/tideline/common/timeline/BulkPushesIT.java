package dev.tideline.common.timeline;

import static dev.tideline.common.testing.TestRedis.RAW;
import static dev.tideline.common.testing.TestRedis.REDIS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.posts.Slice;
import dev.tideline.common.testing.TestRedis;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BulkPushesIT {
    private static final int CAP = 4;
    private static final Duration LIFE = Duration.ofDays(1);
    private static final TimelineSettings SETTINGS = new TimelineSettings(CAP, CAP, LIFE, LIFE, LIFE);
    private static final Timeline FEED = Timeline.feedOf(new UserId(1));

    private final Timelines timelines = new Timelines(REDIS, SETTINGS, Clock.systemUTC());
    private final BulkPushes bulk = new BulkPushes(REDIS, SETTINGS);
    private final Random random = new Random(1);

    @BeforeEach
    void emptyRedis() {
        RAW.flushall();
    }

    /** Half of the timelines get the push in the middle of a fill that has not seen those posts. */
    @Test
    void everyTimelineEndsUpWithAllPostsAboveItsFloor() {
        Map<Timeline, List<PostId>> pushed = new HashMap<>();
        Map<Timeline, Slice> expected = new HashMap<>();
        List<Runnable> unfinished = new ArrayList<>();
        for (int owner = 0; owner < 300; owner++) {
            Timeline feed = Timeline.feedOf(new UserId(owner));
            Slice stored = newestFirst(somePosts().stream(), PostId.OLDEST).newest(1 + random.nextInt(CAP));
            List<PostId> old = somePosts();
            pushed.put(feed, old);
            expected.put(
                    feed,
                    newestFirst(Stream.concat(stored.ids().stream(), old.stream()), stored.floor())
                            .newest(CAP));
            Fill fill = timelines.startFill(feed, Instant.now()).orElseThrow();
            if (random.nextBoolean()) {
                fill.finish(stored, 1);
            } else {
                unfinished.add(() -> fill.finish(stored, 1));
            }
        }

        bulk.push(pushed);
        unfinished.forEach(Runnable::run);

        expected.forEach((feed, slice) ->
                assertThat(timelines.inspect(feed, CAP).orElseThrow().slice()).isEqualTo(slice));
        assertThat(bulk.push(pushed)).as("inserts by a repeat").isZero();
    }

    @Test
    void aPushCreatesNoTimeline() {
        assertThat(bulk.push(Map.of(FEED, List.of(new PostId(5))))).isZero();
        assertThat(RAW.dbsize()).isZero();
    }

    @Test
    void postsBelowTheFloorOfAFullTimelineCostNoWrite() {
        Slice full = newestFirst(Stream.of(50, 40, 30, 20).map(PostId::new), new PostId(10));
        timelines.startFill(FEED, Instant.now()).orElseThrow().finish(full, 1);
        long writes = TestRedis.callsOf("zadd");

        bulk.push(Map.of(FEED, List.of(new PostId(9), new PostId(10))));

        assertThat(TestRedis.callsOf("zadd")).isEqualTo(writes);
    }

    private List<PostId> somePosts() {
        return random.longs(random.nextInt(2 * CAP), 1, 30)
                .mapToObj(PostId::new)
                .toList();
    }

    private static Slice newestFirst(Stream<PostId> posts, PostId floor) {
        return new Slice(
                posts.filter(post -> post.isAbove(floor))
                        .distinct()
                        .sorted(Comparator.reverseOrder())
                        .toList(),
                floor);
    }
}
