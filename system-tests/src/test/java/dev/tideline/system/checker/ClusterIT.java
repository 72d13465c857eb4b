package dev.tideline.system.checker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.system.fixture.SystemTest;
import dev.tideline.system.fixture.Tideline;
import dev.tideline.testservers.RedisCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Order(SystemTest.LAST + 1)
class ClusterIT extends SystemTest {
    @Test
    void theCheckerPassesOnAClusterAcrossAReshardingAndAFailover(@TempDir Path folder) {
        try (RedisCluster cluster = new RedisCluster(folder)) {
            Map<String, String> settings = new HashMap<>(FeedChecker.TINY);
            settings.put("TIDELINE_REDIS_URL", cluster.url());
            tideline.stack().restartServices(settings);
            tideline.awaitWell();
            String replica = tideline.stack().addReplica(Tideline.FEEDS, settings);
            tideline.awaitRedis(replica);
            Requests throughBoth = Requests.alsoReadingAt(tideline.stack().port(replica));
            FeedChecker checker = new FeedChecker(tideline, cluster::primaries, 2, throughBoth);
            checker.check(500);
            assertThat(cluster.primaries()).as("all three are in use").allMatch(primary -> primary.dbsize() > 0);

            runDuring(() -> checker.run(100), () -> {
                AtomicInteger moved = new AtomicInteger();
                AtomicInteger turn = new AtomicInteger();
                await().pollInterval(Duration.ofMillis(300))
                        .until(() -> moved.addAndGet(cluster.reshard(turn.getAndIncrement() % 3)) > 100);
            });
            checker.compareAtRest();

            checker.letChangesLag();
            runDuring(() -> checker.runThroughAFault(100), cluster::failOver);
            tideline.awaitWell();
            tideline.awaitRedis(replica);
            tideline.awaitIdle();
            checker.bindAtOnce();
            checker.compareAtRest();

            checker.run(300);
            checker.compareAtRest();
            assertThat(cluster.primaries().get(0).info("commandstats"))
                    .as("the heir is in use")
                    .contains("cmdstat_mget");
            assertThat(tideline.metric(replica, "tideline_cache_near_hits_total"))
                    .isPositive();
            tideline.stack().stop(replica);
        }
    }

    private static void runDuring(Runnable steps, Runnable fault) {
        CompletableFuture<Void> over = CompletableFuture.runAsync(fault, task -> new Thread(task).start());
        while (!over.isDone()) {
            steps.run();
        }
        over.join();
    }
}
