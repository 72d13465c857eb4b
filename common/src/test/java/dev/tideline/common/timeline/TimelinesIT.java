package dev.tideline.common.timeline;

import static dev.tideline.common.testing.TestRedis.RAW;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.posts.Slice;
import dev.tideline.common.redis.RedisUnavailableException;
import dev.tideline.common.testing.ManualClock;
import dev.tideline.common.testing.TestRedis;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TimelinesIT {
    private static final int CAP = 4;
    private static final Duration LIFE = Duration.ofDays(30);
    private static final Timeline FEED = Timeline.feedOf(new UserId(1));

    private final ManualClock clock = new ManualClock();
    private final Timelines timelines = timelines(CAP, Duration.ofMinutes(1));

    @BeforeEach
    void emptyRedis() {
        RAW.flushall();
    }

    @Test
    void idsThatAreEqualAsDoublesStayApartAndInOrder() {
        long first = 2247891234567890944L;
        fill(slice(0));
        push(first + 1, first);

        assertThat(read(timelines, PostId.NEWEST, 1)).isEqualTo(slice(first, first + 1));
        assertThat(read(timelines, new PostId(first + 1), 1)).isEqualTo(slice(0, first));
    }

    @Test
    void aPushCreatesNoTimeline() {
        assertThat(timelines.push(List.of(new PostId(5)), List.of(FEED))).isZero();
        assertThat(RAW.dbsize()).isZero();
    }

    @Test
    void atTheCapTheHighestIdRemovedBecomesTheFloor() {
        fill(slice(0, 30, 20, 10));
        push(40, 50, 60, 60, 15);

        assertThat(read()).isEqualTo(slice(20, 60, 50, 40, 30));
    }

    @Test
    void aFillAndThePushesThatCameMeanwhileShareTheCap() {
        Fill fill = timelines.startFill(FEED, clock.instant()).orElseThrow();
        push(60, 50);

        fill.finish(slice(5, 50, 40, 30, 20, 10), 0);

        assertThat(read()).isEqualTo(slice(20, 60, 50, 40, 30));
    }

    @Test
    void aPushLetsAFeedGrowOnlyToItsFirstFill() {
        fill(slice(0, 10));

        shallow().push(List.of(new PostId(20), new PostId(30), new PostId(5)), List.of(FEED));

        assertThat(read()).isEqualTo(slice(10, 30, 20));
    }

    @Test
    void aFeedThatAFillHasMadeDeeperKeepsItsLength() {
        fill(slice(5, 30, 20, 10));

        shallow().push(List.of(new PostId(40), new PostId(40), new PostId(1)), List.of(FEED));

        assertThat(read()).isEqualTo(slice(10, 40, 30, 20));
    }

    @Test
    void anAuthorsTimelineGrowsToTheCap() {
        Timeline author = Timeline.postsBy(new UserId(1));
        timelines.startFill(author, clock.instant()).orElseThrow().finish(slice(0), 0);

        shallow().push(LongStream.rangeClosed(1, 5).mapToObj(PostId::new).toList(), List.of(author));

        assertThat(timelines.inspect(author, 9).orElseThrow().slice()).isEqualTo(slice(1, 5, 4, 3, 2));
    }

    @Test
    void anOnlinePushReachesOnlyThoseWhoReadLately() {
        fill(slice(0));
        clock.move(Duration.ofMinutes(10));
        Instant lately = clock.instant().minus(Duration.ofMinutes(5));
        List<PostId> posts = List.of(new PostId(10), new PostId(20));
        assertThat(timelines.pushIfReadSince(lately, posts, List.of(FEED))).isZero();

        read();

        assertThat(timelines.pushIfReadSince(lately, posts, List.of(FEED))).isEqualTo(2);
    }

    @Test
    void aReaderIsPresentForOneToTwoPeriods() {
        TimelineSettings settings = new TimelineSettings(CAP, CAP, LIFE, LIFE, Duration.ofMinutes(5));
        Presence presence = new Presence(TestRedis.REDIS, settings, clock);
        List<UserId> users =
                LongStream.range(0, 1_000).mapToObj(n -> new UserId(n << 22)).toList();

        presence.note(users.subList(0, 600));

        clock.move(Duration.ofMinutes(5));
        assertThat(users).filteredOn(presence.mayBeOnline()).isEqualTo(users.subList(0, 600));
        clock.move(Duration.ofMinutes(5));
        assertThat(users).noneMatch(presence.mayBeOnline());
    }

    @Test
    void aLoweredCapTrimsAndARaisedOneKeepsTheFloor() {
        fill(slice(0, 40, 30, 20, 10));

        assertThat(read(timelines(2, LIFE), PostId.NEWEST, 9)).isEqualTo(slice(20, 40, 30));
        push(50, 10);
        assertThat(read()).isEqualTo(slice(20, 50, 40, 30));
    }

    @Test
    void fillAgainstPush() {
        Fill fill = startFill();
        push(30, 20);
        assertThat(timelines.inspect(FEED))
                .as("unreadable while it is being filled")
                .isEmpty();

        fill.finish(slice(0, 20, 10), 1);

        assertThat(read()).isEqualTo(slice(0, 30, 20, 10));
    }

    @Test
    void fillAgainstTrim() {
        Fill fill = startFill();
        push(30, 40, 50, 60, 70);

        fill.finish(slice(0, 20, 10), 1);

        assertThat(read()).as("30 was trimmed, so nothing older may return").isEqualTo(slice(30, 70, 60, 50, 40));
    }

    @Test
    void aLatePushDuringAFillDoesNotLowerItsFloor() {
        Fill fill = startFill();
        push(10);

        fill.finish(slice(30, 50, 40), 1);

        assertThat(read()).isEqualTo(slice(30, 50, 40));
    }

    @Test
    void fillAgainstASecondFill() {
        Fill first = startFill();
        assertThat(timelines.startFill(FEED, clock.instant()))
                .as("one at a time")
                .isEmpty();
        RAW.del(FEED.key());
        push(20);
        Fill second = startFill();

        assertThat(first.finish(slice(0, 10), 1)).as("it has missed the push").isFalse();
        Fill.abandonAll(List.of(first));
        assertThat(second.finish(slice(0, 20, 10), 1)).isTrue();

        assertThat(read()).isEqualTo(slice(0, 20, 10));
    }

    @Test
    void aDeadFillersTokenExpires() {
        Fill dead = timelines(CAP, Duration.ofMillis(50))
                .startFill(FEED, clock.instant())
                .orElseThrow();

        await().until(() -> timelines.startFill(FEED, clock.instant()).isPresent());

        assertThat(dead.finish(slice(0, 10), 1)).isFalse();
    }

    @Test
    void aSlowFillOutlivesItsTimeOut() {
        Duration timeout = Duration.ofSeconds(1);
        Fill slow = timelines(CAP, timeout).startFill(FEED, clock.instant()).orElseThrow();

        TestRedis.awaitExpiryOfAKeyThatLives(timeout.multipliedBy(3).dividedBy(2));
        push(20);

        assertThat(RAW.pttl(FEED.key())).as("should it die now").isBetween(1L, timeout.toMillis());
        assertThat(slow.finish(slice(0, 10), 1)).isTrue();
        assertThat(read()).isEqualTo(slice(0, 20, 10));
    }

    @Test
    void onlyAReadLengthensALife() {
        fill(slice(0, 10));
        RAW.expire(FEED.key(), 100);

        push(20);
        timelines
                .startRefill(FEED, timelines.inspect(FEED).orElseThrow())
                .orElseThrow()
                .finish(slice(0, 20, 10), 2);
        assertThat(RAW.ttl(FEED.key())).isBetween(1L, 100L);

        read();
        assertThat(Duration.ofSeconds(RAW.ttl(FEED.key()))).isBetween(Duration.ofDays(26), LIFE);
    }

    @Test
    void aRenewalDoesNotLengthenTheLifeOfAFillThatMayHaveDied() {
        startFill();

        timelines.renew(List.of(FEED));

        assertThat(RAW.ttl(FEED.key())).isBetween(1L, 60L);
    }

    @Test
    @SuppressWarnings("deprecation")
    void theRetiredReadStillGivesThePartAskedForAndRenews() {
        fill(slice(0, 40, 30, 20, 10));
        RAW.expire(FEED.key(), 100);

        Reading reading =
                requireNonNull(timelines.read(List.of(FEED), new PostId(40), 2).get(FEED));

        assertThat(reading.slice()).isEqualTo(slice(10, 30, 20));
        assertThat(reading.summary().size()).isEqualTo(4);
        assertThat(RAW.ttl(FEED.key())).isGreaterThan(100);
    }

    @Test
    void aRefillCreatesNoTimeline() {
        fill(slice(0, 10));
        Summary seen = timelines.inspect(FEED).orElseThrow();
        RAW.del(FEED.key());

        assertThat(timelines.startRefill(FEED, seen)).isEmpty();
        assertThat(RAW.dbsize()).isZero();
    }

    @Test
    void aReadNotesItsMinute() {
        fill(slice(0, 10));
        clock.move(Duration.ofHours(3));

        assertThat(read()).isEqualTo(slice(0, 10));

        assertThat(timelines.inspect(FEED))
                .contains(new Summary(1, PostId.OLDEST, 1, clock.instant().truncatedTo(ChronoUnit.MINUTES)));
    }

    @Test
    void whatAnotherLifeOfRedisStoredIsMissing() {
        fill(slice(0, 10));

        TestRedis.becomeAnotherServer();

        assertThat(TimelineReads.read(TestRedis.REDIS.view(), List.of(FEED), PostId.NEWEST, 9))
                .isEmpty();
        fill(slice(0, 20));
        assertThat(read()).isEqualTo(slice(0, 20));
    }

    @Test
    void aTimelineThatAFullRedisCannotAddToIsDeleted() {
        fill(slice(0, 10));

        TestRedis.whileFull(() -> {
            push(20);
            assertThatThrownBy(this::startFill).isInstanceOf(RedisUnavailableException.class);
        });

        assertThat(RAW.dbsize()).isZero();
    }

    @Test
    void aFullFeedStaysInTheCompactEncoding() {
        Timelines large = timelines(500, LIFE);
        Fill fill = large.startFill(FEED, clock.instant()).orElseThrow();
        LongStream.rangeClosed(1_001, 1_400).forEach(id -> large.push(List.of(new PostId(id)), List.of(FEED)));

        fill.finish(
                slice(500, LongStream.iterate(1_000, id -> id - 1).limit(500).toArray()), 1);

        assertThat(large.inspect(FEED).orElseThrow().size()).isEqualTo(500);
        assertThat(RAW.objectEncoding(FEED.key())).isIn("listpack", "ziplist");
    }

    private Timelines timelines(int cap, Duration fillTimeout) {
        return new Timelines(
                TestRedis.REDIS, new TimelineSettings(cap, cap, LIFE, fillTimeout, Duration.ofMinutes(5)), clock);
    }

    private Fill startFill() {
        return timelines.startFill(FEED, clock.instant()).orElseThrow();
    }

    private void fill(Slice newest) {
        assertThat(startFill().finish(newest, 1)).isTrue();
    }

    private void push(long... ids) {
        LongStream.of(ids).forEach(id -> timelines.push(List.of(new PostId(id)), List.of(FEED)));
    }

    private Slice read() {
        return read(timelines, PostId.NEWEST, 100);
    }

    /** As a page does it, with the renewal that it leaves to the background. */
    private static Slice read(Timelines timelines, PostId before, int count) {
        timelines.renew(List.of(FEED));
        return requireNonNull(TimelineReads.read(TestRedis.REDIS.view(), List.of(FEED), before, count)
                        .get(FEED))
                .slice()
                .below(before)
                .newest(count);
    }

    private static Slice slice(long floor, long... ids) {
        return new Slice(LongStream.of(ids).mapToObj(PostId::new).toList(), new PostId(floor));
    }

    private Timelines shallow() {
        return new Timelines(TestRedis.REDIS, new TimelineSettings(CAP, 2, LIFE, LIFE, LIFE), clock);
    }
}
