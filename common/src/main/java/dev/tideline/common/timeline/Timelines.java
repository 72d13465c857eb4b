package dev.tideline.common.timeline;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.lists.Lists;
import dev.tideline.common.redis.Command;
import dev.tideline.common.redis.Keys;
import dev.tideline.common.redis.Lifetimes;
import dev.tideline.common.redis.Redis;
import dev.tideline.common.redis.Script;
import dev.tideline.common.redis.Session;
import io.lettuce.core.ScriptOutputType;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.apiguardian.api.API;

/**
 * Timelines in Redis.
 *
 * <p>What always holds: above its floor a readable timeline has every post of the authors it was filled for, apart
 * from deliveries in flight. It may have more (deleted posts, former followees), which readers filter out. A missing
 * key means "unknown", never "empty". The floor lives in the same key, so expiry and eviction take both, and within
 * one life of a key it never goes down.
 *
 * <p>There are two writes. A push adds to a key that exists. A fill starts the key anew, <em>then</em> reads Postgres,
 * then adds what it read: a post committed before that read is in it, and one committed later is pushed into the key
 * that already exists. A fill that has lost its key, to expiry, eviction or another fill, may have missed a push, and
 * so stores nothing.
 *
 * <p>Pages read timelines through {@link TimelineReads}.
 */
public final class Timelines extends RetiredTimelines {
    // The superclass only holds released methods that the product no longer calls.

    private static final Script RENEW = script("renew");
    private static final Script PUSH = script("push");
    private static final Script EXIST = Script.load("timeline/exist.lua");
    private static final Script START_FILL = script("start-fill");

    /** Redis serves nobody else during a script call; this many inserts take it a few milliseconds. */
    static final int WRITES_A_CALL = 250;

    /** Enough to keep Redis busy while the next call is written, and few enough that other lanes hardly wait. */
    private static final int CALLS_A_ROUND = 5;

    private final Redis redis;
    private final TimelineSettings settings;
    private final Clock clock;

    public Timelines(Redis redis, TimelineSettings settings, Clock clock) {
        super(redis, settings.cap());
        this.redis = redis;
        this.settings = settings;
        this.clock = clock;
    }

    /** Looks at a timeline without counting as its reader. */
    public Optional<Summary> inspect(Timeline timeline) {
        return inspect(timeline, 0).map(Reading::summary);
    }

    /** The same, with its newest IDs. */
    public Optional<Reading> inspect(Timeline timeline, int count) {
        return Optional.ofNullable(
                        TimelineReads.readWhole(redis.view(), List.of(timeline)).get(timeline))
                .map(whole -> new Reading(whole.summary(), whole.slice().newest(count)));
    }

    /** Counts a read of those that are readable: renews their lives, and notes the minute. */
    @API(status = INTERNAL)
    @Override
    public void renew(List<Timeline> timelines) {
        Session session = redis.session();
        session.pipeline(calls(session, keysOf(timelines), WRITES_A_CALL).stream()
                .map(keys -> RENEW.callForNumbers(
                        keys,
                        List.of(
                                Members.readyPrefix(session.mark(keys.get(0))),
                                Script.number(settings.cap()),
                                Script.number(Lifetimes.jittered(settings.inactiveAfter())
                                        .toMillis()),
                                Members.minute(clock.instant()))))
                .toList());
    }

    /** Adds posts to those of the timelines that exist, and returns the number of inserts. */
    public long push(List<PostId> posts, List<Timeline> timelines) {
        return pushIfReadSince(Instant.EPOCH, posts, timelines);
    }

    /** The same, but only where the last read was no earlier than that minute. */
    public long pushIfReadSince(Instant since, List<PostId> posts, List<Timeline> timelines) {
        List<byte[]> arguments = new ArrayList<>(List.of(
                Script.number(settings.cap()), Script.number(ChronoUnit.MINUTES.between(Instant.EPOCH, since))));
        posts.forEach(post -> arguments.add(Members.of(post)));
        int keysACall = Math.max(1, WRITES_A_CALL / posts.size());
        long inserts = 0;
        for (List<String> round : Lists.partition(keysOf(timelines), keysACall * CALLS_A_ROUND)) {
            Session session = redis.session();
            List<Command<Long>> pushes = calls(session, round, keysACall).stream()
                    .map(keys -> PUSH.<Long>call(ScriptOutputType.INTEGER, keys, arguments))
                    .toList();
            inserts += session.pipelineAnywhere(pushes).stream()
                    .mapToLong(Long::longValue)
                    .sum();
        }
        return inserts;
    }

    /** Those whose feeds a push would reach, readable or not. */
    public List<UserId> whoHasAFeed(List<UserId> readers) {
        Session session = redis.session();
        Map<String, UserId> byFeed = new LinkedHashMap<>();
        readers.forEach(reader -> byFeed.put(Keys.feed(reader), reader));
        List<List<String>> calls = calls(session, List.copyOf(byFeed.keySet()), WRITES_A_CALL);
        Iterator<byte[]> replies = session.pipelineAnywhere(calls.stream()
                        .map(keys -> EXIST.<byte[]>call(ScriptOutputType.VALUE, keys, List.of()))
                        .toList())
                .iterator();
        for (List<String> keys : calls) {
            byte[] exists = replies.next();
            IntStream.range(0, exists.length).filter(i -> exists[i] == '0').forEach(i -> byFeed.remove(keys.get(i)));
        }
        return List.copyOf(byFeed.values());
    }

    /** Makes these timelines unknown, and defeats the fills that are under way. */
    public void drop(List<Timeline> timelines) {
        Lists.partition(keysOf(timelines), WRITES_A_CALL)
                .forEach(keys -> redis.session().delete(keys));
    }

    /** Starts a timeline anew for somebody who read it at that time. Empty if another fill is under way. */
    public Optional<Fill> startFill(Timeline timeline, Instant readAt) {
        Instant expiry = readAt.plus(Lifetimes.jittered(settings.inactiveAfter()));
        long life = Duration.between(clock.instant(), expiry).toMillis();
        return life > 0 ? start(timeline, Script.number(life), readAt) : Optional.empty();
    }

    /** Starts a readable timeline anew, and keeps its expiry. Empty if it is gone or another fill is under way. */
    public Optional<Fill> startRefill(Timeline timeline, Summary summary) {
        return start(timeline, Command.nothing(), summary.readAt());
    }

    private Optional<Fill> start(Timeline timeline, byte[] life, Instant readAt) {
        Session session = redis.session();
        byte[] header = Members.fillingHeader(
                session.mark(timeline.key()), ThreadLocalRandom.current().nextLong());
        long expiry = session.<Long>call(START_FILL.call(
                ScriptOutputType.INTEGER,
                List.of(timeline.key()),
                List.of(
                        Members.fillingPrefix(session.mark(timeline.key())),
                        header,
                        Members.of(PostId.OLDEST),
                        Script.number(settings.fillTimeout().toMillis()),
                        life)));
        return expiry == 0
                ? Optional.empty()
                : Optional.of(new Fill(session, timeline, header, expiry, readAt, settings.cap()));
    }

    private static List<String> keysOf(List<Timeline> timelines) {
        return timelines.stream().map(Timeline::key).toList();
    }

    /** Groups the keys that may share a call. */
    static List<List<String>> calls(Session session, List<String> keys, int most) {
        return session.bySlot(keys).stream()
                .flatMap(slot -> Lists.partition(slot, most).stream())
                .toList();
    }

    static Script script(String name) {
        return Script.load("timeline/shared.lua", "timeline/" + name + ".lua");
    }
}
