package dev.tideline.common.timeline;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.lists.Lists;
import dev.tideline.common.redis.Command;
import dev.tideline.common.redis.Keys;
import dev.tideline.common.redis.Lifetimes;
import dev.tideline.common.redis.Redis;
import dev.tideline.common.redis.RedisUnavailableException;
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
import java.util.function.Function;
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
 * so stores nothing. A key that holds anything but a timeline is missing to a read, and a write deletes it.
 *
 * <p>A push lets a feed grow only to the depth of a first fill, and otherwise keeps its length. So a feed is deep only if
 * its reader has scrolled far, and the others cost a fifth of the memory.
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
                .map(keys -> session.marked(keys.get(0), mark -> renewal(keys, mark)))
                .toList());
    }

    private Command<List<Long>> renewal(List<String> keys, int mark) {
        return RENEW.callForNumbers(
                keys,
                List.of(
                        Members.readyPrefix(mark),
                        Script.number(settings.cap()),
                        Script.number(
                                Lifetimes.jittered(settings.inactiveAfter()).toMillis()),
                        Members.minute(clock.instant())));
    }

    /** Adds posts to those of the timelines that exist, and returns the number of inserts. */
    public long push(List<PostId> posts, List<Timeline> timelines) {
        return pushIfReadSince(Instant.EPOCH, posts, timelines);
    }

    /** The same, but only where the last read was no earlier than that minute. */
    public long pushIfReadSince(Instant since, List<PostId> posts, List<Timeline> timelines) {
        List<byte[]> arguments = new ArrayList<>(List.of(
                Script.number(settings.depthOf(timelines)),
                Script.number(settings.cap()),
                Script.number(ChronoUnit.MINUTES.between(Instant.EPOCH, since))));
        posts.forEach(post -> arguments.add(Members.of(post)));
        int keysACall = Math.max(1, WRITES_A_CALL / posts.size());
        return Rounds.sum(Lists.partition(keysOf(timelines), keysACall * CALLS_A_ROUND), round -> {
            Session session = redis.session();
            return session.pipeline(calls(session, round, keysACall).stream()
                    .map(keys -> PUSH.<Long>call(ScriptOutputType.INTEGER, keys, arguments))
                    .toList());
        });
    }

    /** Those whose feeds a push would reach, readable or not. A server that is away may have any of its feeds. */
    public List<UserId> whoHasAFeed(List<UserId> readers) {
        Session session = redis.session();
        Map<String, UserId> byFeed = new LinkedHashMap<>();
        readers.forEach(reader -> byFeed.put(Keys.feed(reader), reader));
        List<List<String>> calls = calls(session, List.copyOf(byFeed.keySet()), WRITES_A_CALL);
        Iterator<Optional<byte[]>> replies = session.attempt(calls.stream()
                        .map(keys -> EXIST.<byte[]>call(ScriptOutputType.VALUE, keys, List.of()))
                        .toList())
                .iterator();
        for (List<String> keys : calls) {
            byte[] exists = replies.next().orElseGet(Command::nothing);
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
        Session session = redis.session();
        return lifeAfter(readAt).flatMap(life -> session.call(start(session, timeline, life, readAt)));
    }

    /** Starts them all in one round. Leaves out those that another fill is under way for, or whose server is away. */
    List<Fill> startFills(List<Timeline> timelines, Function<Timeline, Instant> lastRead) {
        Session session = redis.session();
        List<Command<Optional<Fill>>> starts = timelines.stream()
                .flatMap(timeline -> {
                    Instant readAt = lastRead.apply(timeline);
                    return lifeAfter(readAt).map(life -> start(session, timeline, life, readAt)).stream();
                })
                .toList();
        return session.attempt(starts).stream()
                .flatMap(Optional::stream)
                .flatMap(Optional::stream)
                .toList();
    }

    /** Starts a readable timeline anew, and keeps its expiry. Empty if it is gone or another fill is under way. */
    public Optional<Fill> startRefill(Timeline timeline, Summary summary) {
        Session session = redis.session();
        return session.call(start(session, timeline, Command.nothing(), summary.readAt()));
    }

    /**
     * For workers of release 0.2.0, which run beside this one during an upgrade. They remember who of an author's
     * followers has a feed, and forget it when this key is gone. A fill calls this before it reads any post, so that they
     * push to its feed too. On a cluster, fills must go on while a primary is away. The changelog tells operators how to
     * close that gap.
     */
    void dropFollowerListsOf(List<UserId> authors) {
        Session session = redis.session();
        try {
            session.delete(authors.stream().map(Keys::joiners).toList());
        } catch (RedisUnavailableException e) {
            if (!session.isCluster()) {
                throw e;
            }
        }
    }

    /** Empty if a timeline that was last read then would have expired by now. */
    private Optional<byte[]> lifeAfter(Instant readAt) {
        Instant expiry = readAt.plus(Lifetimes.jittered(settings.inactiveAfter()));
        long life = Duration.between(clock.instant(), expiry).toMillis();
        return life > 0 ? Optional.of(Script.number(life)) : Optional.empty();
    }

    private Command<Optional<Fill>> start(Session session, Timeline timeline, byte[] life, Instant readAt) {
        return session.marked(timeline.key(), mark -> {
            byte[] header =
                    Members.fillingHeader(mark, ThreadLocalRandom.current().nextLong());
            List<byte[]> arguments = List.of(
                    Members.fillingPrefix(mark),
                    header,
                    Members.of(PostId.OLDEST),
                    Script.number(settings.fillTimeout().toMillis()),
                    life);
            return START_FILL
                    .<Long>call(ScriptOutputType.INTEGER, List.of(timeline.key()), arguments)
                    .clearingWrongType()
                    .map(expiry -> Optional.of(new Fill.Start(timeline, mark, header, expiry, readAt))
                            .filter(start -> expiry != 0)
                            .map(start -> new Fill(session, start, settings)));
        });
    }

    private static List<String> keysOf(List<Timeline> timelines) {
        return timelines.stream().map(Timeline::key).toList();
    }

    /** Groups the keys that may share a call. */
    private static List<List<String>> calls(Session session, List<String> keys, int most) {
        return session.bySlot(keys).stream()
                .flatMap(slot -> Lists.partition(slot, most).stream())
                .toList();
    }

    static Script script(String name) {
        return Script.load("timeline/shared.lua", "timeline/" + name + ".lua");
    }
}
