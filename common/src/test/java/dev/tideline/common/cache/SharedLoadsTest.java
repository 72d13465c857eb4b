package dev.tideline.common.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class SharedLoadsTest {
    @Test
    void callersWhoArriveWhileLoadsRunShareOneLaterLoad() {
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        AtomicInteger loads = new AtomicInteger();
        SharedLoads<String, Integer> shared = new SharedLoads<>(10, keys -> {
            int number = loads.incrementAndGet();
            released.join();
            return Map.of("key", number);
        });
        Queue<Integer> results = new ConcurrentLinkedQueue<>();

        for (int i = 0; i < 30; i++) {
            Thread caller =
                    new Thread(() -> results.add(shared.load(Set.of("key")).get("key")));
            caller.start();
            await().pollInterval(Duration.ofMillis(1)).until(() -> caller.getState() == Thread.State.WAITING);
        }
        released.complete(true);

        await().until(() -> results.size() == 30);
        assertThat(results)
                .containsOnlyOnce(1, 2, 3, 4)
                .filteredOn(number -> number == 5)
                .hasSize(26);
    }
}
