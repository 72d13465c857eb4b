package dev.tideline.system.load;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.system.client.Page;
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
    private final Map<Long, Long> seenAt = new ConcurrentHashMap<>();
    private final List<CompletableFuture<Void>> sent = new CopyOnWriteArrayList<>();
    private final ExecutorService senders = Executors.newCachedThreadPool();
    private final ScheduledExecutorService timers = Executors.newScheduledThreadPool(2);
    private final Future<?> posting;
    private final Future<?> reading;
    private String newer;

    OrdinaryPosts(List<User> authors, User reader) {
        newer = reader.page().newer();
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
        reading = timers.scheduleWithFixedDelay(() -> refresh(reader), 0, 100, TimeUnit.MILLISECONDS);
    }

    /** As an app does. */
    private void refresh(User reader) {
        List<Page> pages = reader.pages("limit=100&after=" + newer);
        newer = pages.get(0).newer();
        pages.forEach(page -> page.ids().forEach(post -> seenAt.putIfAbsent(post, System.nanoTime())));
    }

    /** Stops, and returns the delays in order once every post has arrived. */
    List<Duration> finish() {
        posting.cancel(false);
        await().until(() -> {
            assertThat(reading.isDone()).as("a read has failed").isFalse();
            return dueAt.size() == sent.size() && seenAt.keySet().containsAll(dueAt.keySet());
        });
        timers.shutdownNow();
        senders.shutdown();
        return dueAt.entrySet().stream()
                .map(post -> Duration.ofNanos(requireNonNull(seenAt.get(post.getKey())) - post.getValue()))
                .sorted()
                .toList();
    }
}
