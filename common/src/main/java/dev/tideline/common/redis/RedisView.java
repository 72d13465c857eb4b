package dev.tideline.common.redis;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.bytes.Bytes;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.apiguardian.api.API;

/**
 * One request's reads of Redis and of the {@link NearCache}, for one thread.
 *
 * <p>The first read that the request sends to a server is its barrier there: once that is answered, the near cache has
 * heard of every write that came before the request. So a page that has to read its feed anyway pays nothing for using
 * copies of everything else. On a cluster, the other primaries get a {@link SharedBarrier} in the same round.
 */
@API(status = INTERNAL)
public final class RedisView {

    /**
     * The first members of a sorted set, which are read as one string of bytes.
     *
     * @param last the rank of the last member to read, or {@link #END}
     * @param isKept whether the near cache is to keep it, which only makes sense for a whole set
     */
    public record Range(String key, int last, boolean isKept) {
        public static final int END = -1;
    }

    private final Session session;
    private final Map<Range, CompletableFuture<Copy>> prefetched = new HashMap<>();

    /** For each server, whether the barrier was answered. */
    private final IdentityHashMap<Connection, CompletableFuture<Boolean>> barriers = new IdentityHashMap<>(4);

    RedisView(Session session) {
        this.session = session;
    }

    /** For the writes that go with these reads. */
    public Session session() {
        return session;
    }

    /** The near cache's copy, without waiting. It may be stale, so it may only decide what to {@link #prefetch}. */
    public Optional<Copy> guess(String key) {
        return session.readableLinkOf(key).map(link -> link.connection().copyOf(key, link.mark()));
    }

    /** The near cache's copy, if it is as good as a read of the key. Waits for the barrier. */
    public Optional<Copy> current(String key) {
        Link link = session.readableLinkOf(key).orElse(null);
        if (link == null) {
            return Optional.empty();
        }
        Connection connection = link.connection();
        CompletableFuture<Boolean> barrier = barriers.get(connection);
        if (barrier == null || !barrier.isDone()) {
            if (connection.copyOf(key, link.mark()) == null) {
                return Optional.empty(); // There is nothing to wait for.
            }
            sendOtherBarriers();
            barrier = requireNonNull(barriers.get(connection));
        }
        return barrier.join() ? Optional.ofNullable(connection.copyOf(key, link.mark())) : Optional.empty();
    }

    /** Sends reads whose replies {@link #read} will pick up. If Redis is away, that is where it shows. */
    public void prefetch(List<Range> ranges) {
        for (Range range : ranges) {
            session.readableLinkOf(range.key()).ifPresent(link -> prefetched.put(range, sendRead(link, range)));
        }
        sendOtherBarriers();
    }

    /** Reads sorted sets from Redis, in one round unless they were prefetched. */
    public List<Copy> read(List<Range> ranges) {
        List<CompletableFuture<Copy>> replies = new ArrayList<>(ranges.size());
        for (Range range : ranges) {
            CompletableFuture<Copy> early = prefetched.remove(range);
            replies.add(early != null ? early : sendRead(session.requireReadable(range.key()), range));
        }
        sendOtherBarriers();
        return session.replies(replies);
    }

    /** Reads strings from Redis with one multi-get, or on a cluster with one for each slot, and keeps them. */
    public Map<String, Copy> getAll(List<String> keys) {
        List<CompletableFuture<Map<String, Copy>>> replies = session.bySlot(keys).stream()
                .map(slot -> sendGet(session.requireReadable(slot.get(0)), slot))
                .toList();
        sendOtherBarriers();
        Map<String, Copy> copies = new HashMap<>(2 * keys.size());
        session.replies(replies).forEach(copies::putAll);
        return copies;
    }

    private void sendOtherBarriers() {
        for (Link link : session.links()) {
            if (link.connection().isTracked() && !barriers.containsKey(link.connection())) {
                barriers.put(link.connection(), link.barrier().next());
            }
        }
    }

    private CompletableFuture<Copy> sendRead(Link link, Range range) {
        var arguments =
                new CommandArgs<>(Connection.CODEC).addKey(range.key()).add(0).add(range.last());
        return send(link, CommandType.ZRANGE, arguments, (epoch, members) -> {
            Copy copy = new Copy(Bytes.join(members), link.mark(), epoch);
            if (range.isKept()) {
                link.connection().keep(range.key(), copy);
            }
            return copy;
        });
    }

    private CompletableFuture<Map<String, Copy>> sendGet(Link link, List<String> keys) {
        return send(link, CommandType.MGET, new CommandArgs<>(Connection.CODEC).addKeys(keys), (epoch, values) -> {
            Map<String, Copy> copies = new HashMap<>(2 * keys.size());
            for (int i = 0; i < keys.size(); i++) {
                Copy copy = new Copy(requireNonNullElse(values.get(i), Command.nothing()), link.mark(), epoch);
                link.connection().keep(keys.get(i), copy);
                copies.put(keys.get(i), copy);
            }
            return copies;
        });
    }

    private <T> CompletableFuture<T> send(
            Link link,
            CommandType type,
            CommandArgs<String, byte[]> arguments,
            BiFunction<Epoch, List<byte[]>, T> onReply) {
        CompletableFuture<T> reply = link.connection().read(type, arguments, onReply);
        barriers.computeIfAbsent(link.connection(), first -> reply.handle((result, failure) -> failure == null));
        return reply;
    }
}
