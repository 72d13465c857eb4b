package dev.tideline.common.cache;

import dev.tideline.common.background.Background;
import dev.tideline.common.cache.Entry.Hit;
import dev.tideline.common.redis.Command;
import dev.tideline.common.redis.Lifetimes;
import dev.tideline.common.redis.Redis;
import dev.tideline.common.redis.RedisUnavailableException;
import dev.tideline.common.redis.Session;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * Cache-aside over Redis, which gives the right answer also when Redis does not.
 *
 * <p>One rule makes it safe: a loader stores what it read only if the key still holds the very bytes that it held
 * before the load began. On a miss those bytes are a lease that the loader has put there; on an early refresh they are
 * the old value. Invalidation is {@code DEL}, so it defeats every load that began earlier, and so does an eviction.
 *
 * <p>The lease is also the stampede lock: others wait for its holder's value. If the holder hangs or dies, the lease
 * expires and a waiter takes over. If that fails too, or Redis does, callers load for themselves and store nothing.
 */
public final class Cache<K, V> {

    private static final Duration FIRST_PAUSE = Duration.ofMillis(2);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(50);

    private final Cached<K, V> kind;
    private final Redis redis;
    private final CacheSettings settings;
    private final Background background;
    private final Clock clock;
    private final Entries<V> entries;
    private final SharedLoads<K, V> source;
    private final Counter hits;

    Cache(
            Cached<K, V> kind,
            Redis redis,
            CacheSettings settings,
            Background background,
            Clock clock,
            MeterRegistry meters) {
        this.kind = kind;
        this.redis = redis;
        this.settings = settings;
        this.background = background;
        this.clock = clock;
        this.entries = new Entries<>(kind.type(), kind.format());
        this.hits = meters.counter("tideline.cache.hits", "cache", kind.name());
        Counter loads = meters.counter("tideline.cache.loads", "cache", kind.name());
        this.source = new SharedLoads<>(keys -> {
            loads.increment(keys.size());
            return kind.loader().apply(keys);
        });
    }

    public Optional<V> get(K key) {
        return Optional.ofNullable(getAll(List.of(key)).get(key));
    }

    /** One multi-get when all are cached. Leaves out what does not exist. */
    public Map<K, V> getAll(Collection<K> keys) {
        return getAll(keys, new Round(redis.session(), namesOf(keys)));
    }

    /** The same, within a multi-get that has the {@link #namesOf names} of these keys among others. */
    public Map<K, V> getAll(Collection<K> keys, Round round) {
        Lookup lookup = new Lookup(keys);
        try {
            lookup.throughRedis(round);
        } catch (RedisUnavailableException e) {
            // Whatever is still open comes from the source.
        }
        if (!lookup.open.isEmpty()) {
            lookup.settle(Set.copyOf(lookup.open), source.load(lookup.open));
        }
        return lookup.found;
    }

    public List<String> namesOf(Collection<K> keys) {
        return keys.stream().distinct().map(kind.key()).toList();
    }

    /** One call of {@link #getAll}. */
    private final class Lookup {

        private final Set<K> open;
        private final Map<K, V> found = new HashMap<>();

        Lookup(Collection<K> keys) {
            open = new LinkedHashSet<>(keys);
        }

        void throughRedis(Round first) {
            long patience = settings.lease().multipliedBy(2).toNanos();
            long pause = FIRST_PAUSE.toNanos();
            for (long waited = 0; !open.isEmpty() && waited < patience; waited += pause) {
                if (waited > 0) {
                    LockSupport.parkNanos(pause);
                    pause = Math.min(pause * 2, LONGEST_PAUSE.toNanos());
                }
                Round round = waited == 0 ? first : new Round(redis.session(), namesOf(open));
                Session session = round.session();
                Map<K, byte[]> leases = lease(session, readHits(round));
                if (!leases.isEmpty()) {
                    settle(leases.keySet(), load(session, leases));
                }
            }
        }

        /** Settles the hits, and returns the bytes that each miss holds. */
        private Map<K, byte[]> readHits(Round round) {
            Session session = round.session();
            Map<K, byte[]> misses = new LinkedHashMap<>();
            for (K key : List.copyOf(open)) {
                byte[] bytes = round.bytesAt(name(key));
                Entry<V> entry = entries.read(session.mark(name(key)), bytes);
                if (entry instanceof Hit<V> hit) {
                    hits.increment();
                    open.remove(key);
                    hit.value().ifPresent(value -> found.put(key, value));
                    refreshIfDue(session, key, bytes, hit);
                } else if (entry instanceof Entry.Miss) {
                    misses.put(key, bytes);
                }
            }
            return misses;
        }

        void settle(Set<K> keys, Map<K, V> values) {
            for (K key : keys) {
                open.remove(key);
                Optional.ofNullable(values.get(key)).ifPresent(value -> found.put(key, value));
            }
        }
    }

    /** Returns the leases that were won. */
    private Map<K, byte[]> lease(Session session, Map<K, byte[]> misses) {
        Map<K, byte[]> leases = new LinkedHashMap<>();
        List<Command<Boolean>> attempts = new ArrayList<>();
        misses.forEach((key, held) -> {
            byte[] lease = entries.lease(session.mark(name(key)));
            leases.put(key, lease);
            attempts.add(
                    held.length == 0
                            ? Command.claim(name(key), lease, settings.lease())
                            : Command.swap(name(key), held, lease, settings.lease()));
        });
        Iterator<Boolean> won = session.pipeline(attempts).iterator();
        for (K key : misses.keySet()) {
            if (!won.next()) {
                leases.remove(key);
            }
        }
        return leases;
    }

    private void refreshIfDue(Session session, K key, byte[] held, Hit<V> hit) {
        if (hit.isDue(
                clock.instant(),
                settings.beta(),
                1 - ThreadLocalRandom.current().nextDouble())) {
            background.attempt("refresh " + kind.name() + " " + key, () -> load(session, Map.of(key, held)));
        }
    }

    /** Loads the keys, and stores each value where the key still holds the given bytes. */
    private Map<K, V> load(Session session, Map<K, byte[]> held) {
        Instant start = clock.instant();
        Map<K, V> values;
        try {
            values = source.load(held.keySet());
        } catch (RuntimeException e) {
            release(session, held);
            throw e;
        }
        Instant now = clock.instant();
        Duration cost =
                Duration.ofMillis(Math.max(1, Duration.between(start, now).toMillis()));
        List<Command<Boolean>> stores = new ArrayList<>();
        held.forEach((key, expected) -> {
            Duration life = Lifetimes.jittered(settings.lifetime());
            Hit<V> hit = new Hit<>(Optional.ofNullable(values.get(key)), now.plus(life), cost);
            stores.add(Command.swap(name(key), expected, entries.value(session.mark(name(key)), hit), life));
        });
        Redis.bestEffort(() -> session.pipeline(stores));
        return values;
    }

    /** Spares the waiters the rest of a failed loader's leases. A value whose refresh failed stays. */
    private void release(Session session, Map<K, byte[]> held) {
        List<Command<Boolean>> releases = held.entrySet().stream()
                .filter(entry ->
                        entries.read(session.mark(name(entry.getKey())), entry.getValue()) instanceof Entry.Lease)
                .map(lease -> Command.swap(name(lease.getKey()), lease.getValue(), Command.nothing(), Duration.ZERO))
                .toList();
        Redis.bestEffort(() -> session.pipeline(releases));
    }

    private String name(K key) {
        return kind.key().apply(key);
    }
}
