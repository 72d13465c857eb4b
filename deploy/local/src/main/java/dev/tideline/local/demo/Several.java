package dev.tideline.local.demo;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Makes several calls at a time, which lets the services relay and deliver their events in batches. */
final class Several {
    private static final int THREADS = 16;

    interface Call<T> {
        void makeFor(T item) throws IOException, InterruptedException;
    }

    private Several() {}

    /** Starts the calls in the list's order. A failure ends those that are left. */
    static <T> void atOnce(List<T> items, Call<T> call) throws IOException, InterruptedException {
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try {
            List<Future<T>> calls = items.stream()
                    .map(item -> threads.submit(() -> {
                        call.makeFor(item);
                        return item;
                    }))
                    .toList();
            for (Future<T> made : calls) {
                made.get();
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
        } finally {
            threads.shutdownNow();
        }
    }
}
