package dev.tideline.bench.pushing;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Shares a post's jobs among threads, each with a connection, as a job queue's workers would. Redis then finds several
 * calls waiting whenever it wakes, which makes each much cheaper.
 */
public final class JobQueue implements PacedPosts.Writer, AutoCloseable {
    private static final int THREADS = 16;

    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    private final List<ScoredFeeds> connections;

    public JobQueue(int port, int cap) {
        connections =
                Stream.generate(() -> new ScoredFeeds(port, cap)).limit(THREADS).toList();
    }

    @Override
    public long deliver(long post, int[] followers) {
        List<CompletableFuture<Long>> shares = IntStream.range(0, THREADS)
                .mapToObj(thread -> CompletableFuture.supplyAsync(
                        () -> connections.get(thread).deliverByJobs(post, shareOf(thread, followers)), threads))
                .toList();
        return shares.stream().mapToLong(CompletableFuture::join).sum();
    }

    @Override
    public void close() {
        threads.shutdown();
        connections.forEach(ScoredFeeds::close);
    }

    private static int[] shareOf(int thread, int[] followers) {
        return Arrays.copyOfRange(
                followers, followers.length * thread / THREADS, followers.length * (thread + 1) / THREADS);
    }
}
