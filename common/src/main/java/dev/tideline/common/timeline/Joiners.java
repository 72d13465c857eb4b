package dev.tideline.common.timeline;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.redis.Command;
import dev.tideline.common.redis.Keys;
import dev.tideline.common.redis.RedisUnavailableException;
import dev.tideline.common.redis.Script;
import dev.tideline.common.redis.Session;
import io.lettuce.core.cluster.SlotHash;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apiguardian.api.API;

/**
 * Gets a reader whose feed is being filled onto her followees' follower lists, which the workers keep in Redis. It
 * appends her to each followee's list of <em>joiners</em>, and the workers push to those too.
 *
 * <p>On a cluster such a list may be on a primary that is away, and that will come back with its data. So there, all
 * that the workers remember also belongs to an <em>era</em>, which lasts for as long as each of a few keys does. They
 * lie on different primaries. A fill that cannot reach a list deletes one of them instead, and the workers then list
 * every author's followers anew. The worker's {@code FollowerLists} has the rest of the argument.
 */
@API(status = INTERNAL)
public final class Joiners {

    /** Joiners are pushed to with every chunk of their author's audience, so they must stay few. */
    public static final int LONGEST_LIST = 250;

    private static final Script JOIN = Script.load("timeline/join.lua");
    private static final int ERA_PARTS = 3;
    private static final int MOST_MISSED = 100_000;
    private static final int DELETES_A_ROUND = 10_000;

    /** One in each third of the slots. */
    private static final List<String> ERA = IntStream.range(0, ERA_PARTS)
            .mapToObj(part -> IntStream.iterate(0, number -> number + 1)
                    .mapToObj(Keys::era)
                    .filter(key -> SlotHash.getSlot(key) * ERA_PARTS / SlotHash.SLOT_COUNT == part)
                    .findFirst()
                    .orElseThrow())
            .toList();

    /** The lists that a fill could not reach. */
    private final Set<String> missed = ConcurrentHashMap.newKeySet();

    Joiners() {}

    /** The keys of the era. A single server needs none. */
    public static List<String> eraKeys(Session session) {
        return session.isCluster() ? ERA : List.of();
    }

    /** Throws if the workers may go on without her. */
    void join(Session session, UserId reader, Set<UserId> authors) {
        List<byte[]> arguments =
                List.of(ByteBuffer.allocate(Long.BYTES).putLong(reader.value()).array(), Script.number(LONGEST_LIST));
        List<String> lists = authors.stream().map(Keys::joiners).toList();
        try {
            session.pipeline(Timelines.calls(session, lists, Timelines.WRITES_A_CALL).stream()
                    .map(keys -> JOIN.callForNumbers(keys, arguments))
                    .toList());
        } catch (RedisUnavailableException e) {
            if (!endEra(session)) {
                throw e;
            }
            if (missed.size() < MOST_MISSED) {
                lists.stream().filter(list -> !session.reaches(list)).forEach(missed::add);
            }
        }
    }

    private static boolean endEra(Session session) {
        return session.attempt(eraKeys(session).stream().map(Command::delete).toList()).stream()
                .anyMatch(Optional::isPresent);
    }

    /**
     * Workers of release 0.2.0 know no eras. For them, a list that was missed is deleted as soon as its primary answers
     * again, which is before they read from it.
     */
    void deleteMissed(Session session) {
        List<String> reached =
                missed.stream().filter(session::reaches).limit(DELETES_A_ROUND).toList();
        reached.forEach(missed::remove);
        try {
            session.delete(reached);
        } catch (RedisUnavailableException e) {
            missed.addAll(reached);
        }
    }
}
