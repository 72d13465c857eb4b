package dev.tideline.system.load;

import static org.awaitility.Awaitility.await;

import dev.tideline.system.client.Reply;
import dev.tideline.system.client.User;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Readers who ask for their first pages in turn, at a steady rate. A page is served, or refused with a 503. */
final class SteadyReads {
    private static final int THREADS = 4;

    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(THREADS);
    private final List<ScheduledFuture<?>> loops;
    private final Queue<Long> millis = new ConcurrentLinkedQueue<>();
    private final AtomicInteger turn = new AtomicInteger();
    private final AtomicInteger refused = new AtomicInteger();

    SteadyReads(List<User> readers, int perSecond) {
        loops = Stream.<ScheduledFuture<?>>generate(() -> threads.scheduleAtFixedRate(
                        () -> read(readers.get(turn.getAndIncrement() % readers.size())),
                        0,
                        1000L * THREADS / perSecond,
                        TimeUnit.MILLISECONDS))
                .limit(THREADS)
                .toList();
    }

    /** Stops them, and says what they have seen. */
    String finish() throws InterruptedException, ExecutionException {
        List<ScheduledFuture<?>> failed =
                loops.stream().filter(ScheduledFuture::isDone).toList();
        threads.shutdown();
        await("the last pages").until(threads::isTerminated);
        for (ScheduledFuture<?> loop : failed) {
            loop.get();
        }
        List<Long> sorted = millis.stream().sorted().toList();
        return "%d pages served, median %d ms, p99 %d ms; %d refused"
                .formatted(
                        sorted.size(),
                        sorted.get(sorted.size() / 2),
                        sorted.get(sorted.size() * 99 / 100),
                        refused.get());
    }

    private void read(User reader) {
        long start = System.nanoTime();
        Reply page = reader.client().get("/feed");
        if (page.status() == 503) {
            refused.incrementAndGet();
        } else {
            page.expect(200);
            millis.add(Duration.ofNanos(System.nanoTime() - start).toMillis());
        }
    }
}
