package dev.tideline.system.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.system.client.User;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Ten posts a second by authors with 200 followers. Each is timed from when it was due to be sent until a follower's
 * page has it, whether or not earlier ones have arrived.
 */
final class OrdinaryPosts {
    static final int FOLLOWERS = 200;
    private static final Duration INTERVAL = Duration.ofMillis(100);

    private final Map<Long, Long> dueAt = new ConcurrentHashMap<>();
    private final List<Duration> delays = new CopyOnWriteArrayList<>();
    private final List<CompletableFuture<Void>> sent = new CopyOnWriteArrayList<>();
    private final ExecutorService senders = Executors.newCachedThreadPool();
    private final ScheduledExecutorService timers = Executors.newScheduledThreadPool(2);
    private final Future<?> posting;
    private final Future<?> reading;

    OrdinaryPosts(List<User> authors, User reader) {
        long start = System.nanoTime();
        posting = timers.scheduleAtFixedRate(
                () -> {
                    int number = sent.size();
                    sent.add(CompletableFuture.runAsync(
                            () -> dueAt.put(
                                    authors.get(number % authors.size()).post(), start + number * INTERVAL.toNanos()),
                            senders));
                },
                0,
                INTERVAL.toMillis(),
                TimeUnit.MILLISECONDS);
        reading = timers.scheduleWithFixedDelay(
                () -> reader.page("limit=50").ids().forEach(this::arrived), 0, 50, TimeUnit.MILLISECONDS);
    }

    private void arrived(long post) {
        Long due = dueAt.remove(post);
        if (due != null) {
            delays.add(Duration.ofNanos(System.nanoTime() - due));
        }
    }

    /** Stops, and returns the delays in order once every post has arrived. */
    List<Duration> finish() {
        posting.cancel(false);
        await().until(() -> {
            assertThat(reading.isDone()).as("a read has failed").isFalse();
            return delays.size() == sent.size();
        });
        timers.shutdownNow();
        senders.shutdown();
        return delays.stream().sorted().toList();
    }
}
