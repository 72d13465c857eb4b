package dev.tideline.common.cache;

import static dev.tideline.common.testing.TestRedis.RAW;
import static dev.tideline.common.testing.TestRedis.callsOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.common.background.Background;
import dev.tideline.common.redis.NearCache;
import dev.tideline.common.redis.Redis;
import dev.tideline.common.redis.RedisSettings;
import dev.tideline.common.redis.RedisView;
import dev.tideline.common.redis.Script;
import dev.tideline.common.testing.ManualClock;
import dev.tideline.common.testing.TestRedis;
import dev.tideline.testservers.RedisProxy;
import dev.tideline.testservers.TestServers;
import io.lettuce.core.AclSetuserArgs;
import io.lettuce.core.protocol.CommandKeyword;
import io.lettuce.core.protocol.CommandType;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.util.unit.DataSize;

/** Forces, step by step, each race in which a near cache could serve a value that has been invalidated. */
class NearCacheIT {

    private static final Duration LIFETIME = Duration.ofHours(1);
    private static final DataSize SIZE = DataSize.ofKilobytes(100);
    private static final String KEY = "post";

    private final Map<String, String> truth = new ConcurrentHashMap<>(Map.of(KEY, "old"));
    private final AtomicInteger loads = new AtomicInteger();
    private final AtomicReference<Runnable> afterNextLoad = new AtomicReference<>(() -> {});
    private final ManualClock clock = new ManualClock();

    @AutoClose
    private final RedisProxy proxy = new RedisProxy(TestServers.redisUrl());

    @AutoClose
    private final Replica replica = new Replica(proxy.url());

    @BeforeEach
    void emptyRedis() {
        RAW.flushall();
    }

    @Test
    void aValueThatWasFoundInRedisIsNotFetchedAgain() {
        replica.warm(KEY);

        assertThat(proxy.commandsOf(() -> assertThat(replica.get(KEY)).contains("old")))
                .containsExactly("ZRANGE probe:0 0 0");
    }

    @Test
    void aChangeShowsInTheNextReadAtEveryReplica() {
        try (Replica other = new Replica(proxy.url())) {
            for (int version = 0; version < 50; version++) {
                replica.warm(KEY);
                other.warm(KEY);

                change(KEY, "version " + version);

                assertThat(replica.get(KEY)).contains("version " + version);
                assertThat(other.get(KEY)).contains("version " + version);
            }
        }
    }

    @Test
    void aReadWaitsForAnInvalidationThatIsStillOnItsWay() {
        replica.warm(KEY);
        proxy.holdReplies();
        change(KEY, "new");

        var read = CompletableFuture.supplyAsync(() -> replica.get(KEY));
        await().until(() -> read.isDone() || !proxy.commands().isEmpty());
        proxy.releaseReplies();

        assertThat(read.join()).contains("new");
    }

    @Test
    void requestsShareABarrierButNeverOneThatWasSentBeforeTheyArrived() {
        replica.warm(KEY);
        long ranges = callsOf("zrange");
        proxy.holdReplies();
        RedisView early = replica.redis.view();
        early.prefetch(List.of());
        await("Redis has answered").until(() -> callsOf("zrange") > ranges);
        change(KEY, "new");
        List<RedisView> late = Stream.generate(replica.redis::view).limit(10).toList();

        late.forEach(view -> view.prefetch(List.of()));
        proxy.releaseReplies();

        assertThat(late).allMatch(view -> view.current(KEY).isEmpty());
        await("one more barrier for all ten").until(() -> callsOf("zrange") == ranges + 2);
    }

    @Test
    void aValueThatArrivesTogetherWithItsInvalidationIsNotKept() {
        assertThat(replica.get(KEY)).contains("old");
        proxy.holdReplies();
        long gets = callsOf("mget");
        var slowRead = CompletableFuture.supplyAsync(() -> replica.get(KEY));
        await("Redis has answered").until(() -> callsOf("mget") > gets);

        change(KEY, "new");
        proxy.releaseReplies();

        assertThat(slowRead.join()).as("it began before the change").contains("old");
        assertThat(replica.get(KEY)).contains("new");
    }

    @Test
    void aLoadThatAnInvalidationHasOvertakenIsNotKept() {
        afterNextLoad.set(() -> change(KEY, "new"));

        assertThat(replica.get(KEY)).as("it began before the change").contains("old");

        assertThat(replica.get(KEY)).contains("new");
    }

    @Test
    void anInvalidationThatIsLostWithItsConnectionLeavesNoStaleValue() throws IOException {
        replica.warm(KEY);
        proxy.holdReplies();
        change(KEY, "new");

        proxy.cut();

        assertThat(replica.get(KEY)).as("without a connection").contains("new");
        truth.put("other", "value");
        replica.warm("other");
        assertThat(replica.get(KEY)).as("on the new connection").contains("new");
    }

    @Test
    void aFlushEmptiesIt() {
        replica.warm(KEY);

        truth.put(KEY, "new");
        RAW.flushall();

        assertThat(replica.get(KEY)).contains("new");
    }

    @Test
    void whatAnEarlierLifeOfTheServerSuppliedIsNotUsed() {
        replica.warm(KEY);
        int mark = replica.redis.session().mark(KEY);

        truth.put(KEY, "new"); // Its invalidation went to a primary that has been replaced.
        TestRedis.becomeAnotherServer();
        await().ignoreExceptions().until(() -> replica.redis.session().mark(KEY) != mark);

        assertThat(replica.get(KEY)).contains("new");
    }

    @Test
    void keysThatRedisDropsFromItsTrackingTableAreNotServedStale() {
        List<String> keys = keys(50);
        keys.forEach(replica::warm);
        RAW.configSet("tracking-table-max-keys", "1");
        try {
            await().until(() -> RAW.info("stats").matches("(?s).*tracking_total_keys:[01]\\s.*"));

            keys.forEach(key -> change(key, "new"));

            assertThat(replica.cache.getAll(keys).values()).hasSize(50).containsOnly("new");
        } finally {
            RAW.configSet("tracking-table-max-keys", "1000000");
        }
    }

    @Test
    void aValueLeavesAtItsExpiryWithoutAWordFromRedis() {
        replica.warm(KEY);

        clock.move(LIFETIME);

        assertThat(proxy.commandsOf(() -> replica.get(KEY))).contains("MGET " + KEY);
    }

    @Test
    void aNearHitStartsAnEarlyRefresh() {
        try (Replica eager = new Replica(proxy.url(), 1e5)) {
            eager.warm(KEY);
            truth.put(KEY, "refreshed");
            clock.move(Duration.ofMillis(RAW.pttl(KEY)).minusSeconds(5));

            await().pollInterval(Duration.ofMillis(1))
                    .until(() -> eager.get(KEY).orElseThrow().equals("refreshed"));
        }
    }

    @Test
    void theKeysOfScriptsAreNotTracked() {
        List<String> keys = keys(500);
        List<byte[]> noDebts = keys.stream().map(key -> Script.number(0)).toList();

        replica.redis.session().call(Script.load("redis/add-debts.lua").callForNumbers(keys, noDebts));

        assertThat(RAW.info("stats")).contains("tracking_total_keys:0");
    }

    @Test
    void itKeepsToItsSize() {
        List<String> keys = keys(300);
        keys.forEach(key -> truth.put(key, "x".repeat(1_000)));

        for (int pass = 0; pass < 3; pass++) {
            assertThat(replica.cache.getAll(keys)).hasSize(300);
        }

        assertThat(replica.meters.get("tideline.cache.near").gauge().value())
                .isBetween(SIZE.toBytes() / 2.0, (double) SIZE.toBytes());
        assertThat(replica.nearHits()).isBetween(1.0, SIZE.toBytes() / 1_000.0);
    }

    @Test
    void whereTrackingIsRefusedItIsOffAndRedisIsStillUsed() {
        RAW.aclSetuser(
                "untracked",
                AclSetuserArgs.Builder.on()
                        .addPassword("secret")
                        .allKeys()
                        .allCommands()
                        .removeCommand(CommandType.CLIENT, CommandKeyword.TRACKING));
        try (Replica untracked = new Replica(proxy.url().replace("//", "//untracked:secret@"))) {
            for (int read = 0; read < 3; read++) {
                assertThat(untracked.get(KEY)).contains("old");
            }
            assertThat(loads).hasValue(1);
            assertThat(untracked.nearHits()).isZero();

            change(KEY, "new");

            assertThat(untracked.get(KEY)).contains("new");
        } finally {
            RAW.aclDeluser("untracked");
        }
    }

    private List<String> keys(int count) {
        List<String> keys = IntStream.range(0, count).mapToObj(i -> KEY + i).toList();
        keys.forEach(key -> truth.put(key, "old"));
        return keys;
    }

    /** As a service does it: commit, invalidate, and only then reply. */
    private void change(String key, String value) {
        truth.put(key, value);
        RAW.del(key);
    }

    /** One process with a near cache. */
    private final class Replica implements AutoCloseable {

        private final MeterRegistry meters = new SimpleMeterRegistry();
        private final Background background = new Background();
        private final Redis redis;
        private final Cache<String, String> cache;

        Replica(String url) {
            this(url, 0);
        }

        Replica(String url, double beta) {
            var settings = new RedisSettings(List.of(url), Duration.ofSeconds(10), Duration.ZERO, null);
            redis = new Redis(settings, new NearCache(SIZE, meters), meters);
            cache = new Caches(
                            redis, new CacheSettings(LIFETIME, Duration.ofMinutes(1), beta), background, clock, meters)
                    .of(new Cached<>("test", String.class, 1, key -> key, keys -> {
                        loads.incrementAndGet();
                        Map<String, String> found = Map.copyOf(truth);
                        afterNextLoad.getAndSet(() -> {}).run();
                        return found;
                    }));
        }

        Optional<String> get(String key) {
            return cache.get(key);
        }

        /** Reads until the value comes from the near cache. */
        void warm(String key) {
            double before = nearHits();
            await().pollInSameThread()
                    .pollInterval(Duration.ofMillis(1))
                    .until(() -> get(key).isPresent() && nearHits() > before);
        }

        double nearHits() {
            return meters.get("tideline.cache.near.hits").counter().count();
        }

        @Override
        public void close() {
            background.close();
            redis.close();
        }
    }
}
