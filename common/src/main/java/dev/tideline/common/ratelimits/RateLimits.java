package dev.tideline.common.ratelimits;

import dev.tideline.common.ids.Identity;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.redis.Keys;
import dev.tideline.common.redis.Redis;
import dev.tideline.common.redis.Script;
import dev.tideline.common.redis.Session;
import io.micrometer.core.instrument.Clock;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Scheduled;

/**
 * Holds each user to her rate limits. It decides from this process's memory, so that no request waits for Redis or
 * fails with it. Ten times a second each process adds what its users have spent to their totals in Redis, and learns
 * those totals. A user can exceed her limit by what other processes admit before they learn, and then has to wait
 * longer. Without Redis, each process holds her to the limit by itself.
 */
final class RateLimits {
    private static final Script ADD_DEBTS = Script.load("redis/add-debts.lua");
    private static final int KEYS_A_CALL = 500;

    private final Map<String, Allowance> allowances = new ConcurrentHashMap<>();
    private final Set<String> unreported = ConcurrentHashMap.newKeySet();
    private final RateLimitSettings settings;
    private final Redis redis;
    private final Clock clock;

    RateLimits(RateLimitSettings settings, Redis redis, MeterRegistry meters) {
        this.settings = settings;
        this.redis = redis;
        this.clock = meters.config().clock(); // It never steps, as the time of day may.
    }

    void countRead(Identity user) {
        count(Keys.readDebt(user), settings.reads(), "reads");
    }

    void countWrite(Identity user) {
        count(Keys.writeDebt(user), settings.writes(), "writes");
    }

    private void count(String key, int limit, String what) {
        long now = clock.monotonicTime();
        Duration wait = allowances
                .computeIfAbsent(key, absent -> new Allowance(limit, settings.period(), now))
                .spend(now);
        if (!wait.isZero()) {
            throw Problem.rateLimited(
                    "A user may make %d %s in %d seconds."
                            .formatted(limit, what, settings.period().toSeconds()),
                    wait);
        }
        unreported.add(key);
    }

    @Scheduled(fixedDelay = 100)
    void share() {
        List<String> keys = List.copyOf(unreported);
        keys.forEach(unreported::remove);
        for (int from = 0; from < keys.size(); from += KEYS_A_CALL) {
            List<String> some = keys.subList(from, Math.min(from + KEYS_A_CALL, keys.size()));
            Redis.bestEffort(() -> share(some));
        }
    }

    private void share(List<String> keys) {
        Session session = redis.session();
        Collection<List<String>> slots = session.bySlot(keys);
        Iterator<List<Long>> replies = session.pipeline(slots.stream()
                        .map(slot -> ADD_DEBTS.callForNumbers(
                                slot, slot.stream().map(this::unreportedMillis).toList()))
                        .toList())
                .iterator();
        long now = clock.monotonicTime();
        for (List<String> slot : slots) {
            Iterator<Long> totals = replies.next().iterator();
            for (String key : slot) {
                Duration total = Duration.ofMillis(totals.next());
                Optional.ofNullable(allowances.get(key)).ifPresent(allowance -> allowance.learn(total, now));
            }
        }
    }

    private byte[] unreportedMillis(String key) {
        Allowance allowance = allowances.get(key);
        return Script.number(allowance == null ? 0 : allowance.takeUnreported().toMillis());
    }

    /** A request that is being counted just now may go uncounted. */
    @Scheduled(fixedDelay = 5, timeUnit = TimeUnit.SECONDS)
    void forgetTheIdle() {
        long now = clock.monotonicTime();
        allowances.values().removeIf(allowance -> allowance.isWhole(now));
    }
}
