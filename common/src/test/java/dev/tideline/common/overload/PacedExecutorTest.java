package dev.tideline.common.overload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class PacedExecutorTest {
    @Test
    void aFullQueueTakesNoMoreUntilItIsEmpty() {
        Queue<Runnable> queue = new ConcurrentLinkedQueue<>();
        AtomicInteger served = new AtomicInteger();
        PacedExecutor executor = new PacedExecutor(queue::add, 2);
        executor.execute(served::incrementAndGet);
        executor.execute(served::incrementAndGet);
        Thread poller = new Thread(() -> executor.execute(served::incrementAndGet));
        poller.start();
        await().until(() -> poller.getState() == Thread.State.WAITING);

        queue.remove().run();
        await().during(Duration.ofMillis(100)).until(() -> queue.size() == 1);
        queue.remove().run();
        await().until(() -> queue.size() == 1);
        assertThat(served).hasValue(2);
    }
}
