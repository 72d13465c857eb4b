package dev.tideline.common.cache;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.background.Background;
import dev.tideline.common.cache.Entry.Hit;
import dev.tideline.common.redis.Command;
import dev.tideline.common.redis.Copy;
import dev.tideline.common.redis.Heartbeat;
import dev.tideline.common.redis.Lifetimes;
import dev.tideline.common.redis.Redis;
import dev.tideline.common.redis.RedisView;
import dev.tideline.common.redis.Session;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * Cache-aside over Redis, which gives the right answer also when Redis does not.
 *
 * <p>One rule makes it safe: a loader stores what it read only if the key still holds the very bytes that it held
 * before the load began. On a miss those bytes are a lease that the loader has put there; on an early refresh they are
 * the old value. Invalidation is {@code DEL}, so it defeats every load that began earlier, and so does an eviction.
 *
 * <p>The lease is also the stampede lock: others wait for its holder's value. The holder renews it while it loads, under
 * the same rule. If the holder dies or hangs, the lease expires and a waiter takes over. A caller who has waited for two
 * leases' time, or whose key is on a server that is away, loads for itself and stores nothing.
 *
 * <p>In a process that has a {@link dev.tideline.common.redis.NearCache}, a value that was found in Redis before is
 * taken from there.
 */
public final class Cache<K, V> {

    private static final int KEYS_A_LOAD = 1_000;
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
    private final Counter nearHits;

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
        this.entries = new Entries<>(kind.codec(), kind.format());
        this.hits = meters.counter("tideline.cache.hits", "cache", kind.name());
        this.nearHits = meters.counter("tideline.cache.near.hits", "cache", kind.name());
        Counter loads = meters.counter("tideline.cache.loads", "cache", kind.name());
        this.source = new SharedLoads<>(KEYS_A_LOAD, keys -> {
            loads.increment(keys.size());
            return kind.loader().apply(keys);
        });
    }

    public Optional<V> get(K key) {
        return Optional.ofNullable(getAll(List.of(key)).get(key));
    }

    /** One multi-get when all are cached. Leaves out what does not exist. */
    public Map<K, V> getAll(Collection<K> keys) {
        return getAll(redis.view(), keys);
    }

    /** The same, as one of a request's reads. */
    @API(status = INTERNAL)
    public Map<K, V> getAll(RedisView view, Collection<K> keys) {
        return lookUp(keys, new Round(view)).result();
    }

    /** The near cache's value, without waiting. It may be stale, so it may only decide what to prefetch. */
    @API(status = INTERNAL)
    public Optional<V> guess(RedisView view, K key) {
        return view.guess(name(key)).map(copy -> copy.decode(entries) instanceof Hit<V> hit ? hit.value() : null);
    }

    /**
     * For the transaction that creates a value, so that nobody has to load it. This takes the key's lease, and the result
     * stores the value, without waiting. Run that after the commit. An edit or a delete can only follow the commit, so it
     * defeats the store like any load.
     */
    @API(status = INTERNAL)
    public Runnable prepareToStore(K key, V value) {
        Session session = redis.session();
        Command<Optional<Claim>> leasing = session.marked(name(key), mark -> {
            Claim lease = new Claim(name(key), mark, entries.lease(mark), true);
            return lease.take(Command.nothing(), false, settings.lease())
                    .map(isWon -> isWon ? Optional.of(lease) : Optional.empty());
        });
        Optional<Claim> lease = session.attempt(List.of(leasing)).get(0).flatMap(won -> won);
        return () -> lease.ifPresent(won -> session.sendAndForget(storing(won, value, 1)));
    }

    /** Adds the keys that the near cache lacks to a multi-get, which may also have those of other caches. */
    public Lookup lookUp(Collection<K> keys, Round round) {
        return new Lookup(keys, round);
    }

    /** The search for some keys, over as many rounds as it takes. */
    public final class Lookup {
        private final Map<K, V> found;
        /** The keys that are not settled yet, with their names in Redis. */
        private final Map<K, String> open = new LinkedHashMap<>();

        private Round round;

        private Lookup(Collection<K> keys, Round round) {
            this.round = round;
            this.found = new HashMap<>(2 * keys.size());
            Instant now = clock.instant();
            int near = 0;
            for (K key : keys) {
                String name = name(key);
                if (takeFromNearCache(key, name, now)) {
                    near++;
                } else if (open.putIfAbsent(key, name) == null) {
                    round.add(name);
                }
            }
            hits.increment(near);
            nearHits.increment(near);
        }

        /** Redis notices an expiry only when it next looks at the key, so that is checked here. */
        private boolean takeFromNearCache(K key, String name, Instant now) {
            Copy copy = round.view().current(name).orElse(null);
            if (copy != null && copy.decode(entries) instanceof Hit<V> hit && !hit.hasExpired(now)) {
                take(key, hit, copy, now);
                return true;
            }
            return false;
        }

        private void take(K key, Hit<V> hit, Copy copy, Instant now) {
            if (hit.value() != null) {
                found.put(key, hit.value());
            }
            refreshIfDue(round.view().session(), key, copy, hit, now);
        }

        /** Leaves out what does not exist. */
        public Map<K, V> result() {
            throughRedis();
            if (!open.isEmpty()) {
                settle(Set.copyOf(open.keySet()), source.load(open.keySet()));
            }
            return found;
        }

        private void throughRedis() {
            takeTurn(true);
            long patience = 2 * settings.lease().toNanos();
            long pause = FIRST_PAUSE.toNanos();
            for (long waited = 0; !open.isEmpty() && waited < patience; waited += pause) {
                LockSupport.parkNanos(pause);
                pause = Math.min(pause * 2, LONGEST_PAUSE.toNanos());
                round = new Round(redis.view());
                open.values().forEach(round::add);
                takeTurn(false);
            }
        }

        /**
         * Settles all but the keys that somebody else is loading.
         *
         * @param doubtsLeases whether to have Redis check that what looks like a lease will expire like one
         */
        private void takeTurn(boolean doubtsLeases) {
            Set<K> toLoad = new HashSet<>();
            Map<K, Copy> misses = new LinkedHashMap<>();
            Instant now = clock.instant();
            int asked = open.size();
            open.entrySet().removeIf(key -> {
                Copy copy = round.get(key.getValue());
                if (copy == null) {
                    toLoad.add(key.getKey());
                } else if (copy.decode(entries) instanceof Hit<V> hit) {
                    take(key.getKey(), hit, copy, now);
                    return true;
                } else if (doubtsLeases || !isLease(copy)) {
                    misses.put(key.getKey(), copy);
                }
                return false;
            });
            hits.increment(asked - open.size());
            Map<K, Claim> leases = misses.isEmpty() ? Map.of() : lease(misses, toLoad);
            if (!toLoad.isEmpty()) {
                settle(toLoad, load(round.view().session(), toLoad, leases));
            }
        }

        /** Returns the leases that were won. Adds their keys to {@code toLoad}, and those that Redis has failed. */
        private Map<K, Claim> lease(Map<K, Copy> misses, Set<K> toLoad) {
            Map<K, Claim> leases = new HashMap<>();
            List<Command<Boolean>> attempts = new ArrayList<>();
            misses.forEach((key, copy) -> {
                Claim lease = new Claim(name(key), copy.mark(), entries.lease(copy.mark()), true);
                leases.put(key, lease);
                attempts.add(lease.take(copy.bytes(), isLease(copy), settings.lease()));
            });
            Iterator<Optional<Boolean>> replies =
                    round.view().session().attempt(attempts).iterator();
            for (K key : misses.keySet()) {
                Optional<Boolean> isWon = replies.next();
                if (isWon.orElse(true)) {
                    toLoad.add(key);
                }
                if (!isWon.orElse(false)) {
                    leases.remove(key);
                }
            }
            return leases;
        }

        private void settle(Set<K> keys, Map<K, V> values) {
            for (K key : keys) {
                open.remove(key);
                Optional.ofNullable(values.get(key)).ifPresent(value -> found.put(key, value));
            }
        }
    }

    private boolean isLease(Copy copy) {
        return copy.decode(entries) instanceof Entry.Lease;
    }

    private void refreshIfDue(Session session, K key, Copy held, Hit<V> hit, Instant now) {
        if (hit.isDue(now, settings.beta(), 1 - ThreadLocalRandom.current().nextDouble())) {
            Claim claim = new Claim(name(key), held.mark(), held.bytes(), false);
            background.attempt(
                    "refresh " + kind.name() + " " + key, () -> load(session, Set.of(key), Map.of(key, claim)));
        }
    }

    /** Loads the keys, and stores the value of each one whose claim still holds. */
    private Map<K, V> load(Session session, Set<K> keys, Map<K, Claim> claims) {
        Instant start = clock.instant();
        Map<K, V> values = loadUnder(
                session, claims.values().stream().filter(Claim::isLease).toList(), keys);
        int cost = Math.toIntExact(
                Math.max(1, Duration.between(start, clock.instant()).toMillis()));
        List<Command<Boolean>> stores = new ArrayList<>();
        claims.forEach((key, claim) -> stores.add(storing(claim, values.get(key), cost)));
        Redis.bestEffort(() -> session.pipeline(stores));
        return values;
    }

    private Command<Boolean> storing(Claim claim, @Nullable V value, int costMillis) {
        Duration life = Lifetimes.jittered(settings.lifetime());
        Hit<V> hit = new Hit<>(value, clock.instant().plus(life).toEpochMilli(), costMillis);
        return claim.store(entries.value(claim.mark(), hit), life);
    }

    /** Keeps the leases for as long as the load takes. If it fails, the waiters are spared the rest of them. */
    private Map<K, V> loadUnder(Session session, List<Claim> leases, Set<K> keys) {
        Duration life = settings.lease();
        Heartbeat heartbeat = Heartbeat.start(
                session, leases.stream().map(lease -> lease.renew(life)).toList(), life);
        try {
            return source.load(keys);
        } catch (RuntimeException e) {
            Redis.bestEffort(
                    () -> session.pipeline(leases.stream().map(Claim::release).toList()));
            throw e;
        } finally {
            heartbeat.stop();
        }
    }

    private String name(K key) {
        return kind.key().apply(key);
    }
}
