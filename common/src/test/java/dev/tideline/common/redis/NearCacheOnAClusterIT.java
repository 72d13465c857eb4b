package dev.tideline.common.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.testservers.RedisCluster;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.unit.DataSize;

/** A session that a test holds on to stands for a process whose next probe has not yet seen what happened. */
class NearCacheOnAClusterIT {

    /** Enough for some to be on each primary. */
    private static final List<String> KEYS =
            IntStream.range(0, 12).mapToObj(i -> "viewer:" + i).toList();

    private static final NearCache nearCache = new NearCache(DataSize.ofMegabytes(1), new SimpleMeterRegistry());
    private static RedisCluster cluster;
    private static Redis redis;

    @BeforeAll
    static void formCluster(@TempDir Path folder) {
        cluster = new RedisCluster(folder);
        var settings = new RedisSettings(List.of(cluster.url()), Duration.ofSeconds(10), Duration.ZERO, null);
        redis = new Redis(settings, nearCache, new SimpleMeterRegistry());
    }

    @AfterAll
    static void stop() {
        redis.close();
        cluster.close();
    }

    @BeforeEach
    void keepAllKeysNear() {
        await().ignoreException(RedisUnavailableException.class).until(() -> {
            KEYS.forEach(key -> set(key, "old"));
            redis.view().getAll(KEYS);
            return current(redis.view()).equals(KEYS);
        });
    }

    @Test
    void aChangeOnAnyPrimaryIsKnownAfterAReadOfAnother() {
        for (String key : KEYS) {
            set(key, "new");

            RedisView view = redis.view();
            view.prefetch(List.of(new RedisView.Range("feed:1", 0, false)));

            assertThat(current(view)).isEqualTo(KEYS.subList(KEYS.indexOf(key) + 1, KEYS.size()));
        }
    }

    @Test
    void aDemotedPrimaryThatStillAnswersVouchesForNothing() {
        Session unaware = redis.session();
        List<String> its = cluster.primaries().get(1).keys("viewer:*");
        assertThat(its).isNotEmpty();

        cluster.switchOver(1);

        assertThat(current(new RedisView(unaware))).doesNotContainAnyElementsOf(its);
    }

    @Test
    void keysThatHaveMovedAreReadFromTheirNewPrimary() {
        Session unaware = redis.session();
        List<String> moved = cluster.primaries().get(0).keys("viewer:*");
        assertThat(moved).isNotEmpty();

        cluster.reshard(0);
        assertThat(current(new RedisView(unaware))).doesNotContainAnyElementsOf(moved);

        await().ignoreException(RedisUnavailableException.class).until(() -> {
            moved.forEach(key -> set(key, "new"));
            return true;
        });
        assertThat(current(redis.view())).doesNotContainAnyElementsOf(moved);
        assertThat(redis.view().getAll(moved).values()).allMatch(copy -> new String(copy.bytes(), UTF_8).equals("new"));
    }

    @Test
    void theMemoryOfCopiesThatAreOutOfUseIsFreed() {
        cluster.primaries().forEach(primary -> primary.flushall());
        assertThat(current(redis.view())).isEmpty();
        assertThat(nearCache.bytesInUse()).isPositive();

        nearCache.sweep();

        assertThat(nearCache.bytesInUse()).isZero();
    }

    private static void set(String key, String value) {
        redis.session().call(Command.set(key, value.getBytes(UTF_8), Duration.ofMinutes(10)));
    }

    private static List<String> current(RedisView view) {
        return KEYS.stream().filter(key -> view.current(key).isPresent()).toList();
    }
}
