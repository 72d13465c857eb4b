package dev.tideline.common.background;

import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Runs tasks that only make later requests faster. When too many are waiting, new ones are dropped. */
public final class Background implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(Background.class);
    private static final int THREADS = 2;
    private static final int MOST_WAITING = 1_000;

    private final Set<String> pending = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = new ThreadPoolExecutor(
            THREADS,
            THREADS,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MOST_WAITING),
            new CustomizableThreadFactory("background-"));

    /** Does nothing if a task of the same name is already waiting or running. */
    public void attempt(String name, Runnable task) {
        if (!pending.add(name)) {
            return;
        }
        try {
            threads.execute(() -> run(name, task));
        } catch (RejectedExecutionException full) {
            pending.remove(name);
        }
    }

    private void run(String name, Runnable task) {
        try {
            task.run();
        } catch (RuntimeException e) {
            log.warn("Could not {}: {}", name, e.toString());
        } finally {
            pending.remove(name);
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
