package dev.tideline.common.cache;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * Lets the threads of one process share their loads from Postgres. A few loads run at a time. Callers who arrive
 * meanwhile gather in one batch, which loads each key once. Nobody joins a load that has begun, since it may have read
 * before a change that the caller knows of.
 */
@API(status = INTERNAL)
public final class SharedLoads<K, V> {

    private static final int MOST_RUNNING = 4;

    private record Batch<K, V>(Set<K> keys, CompletableFuture<Map<K, V>> values) {}

    private final int mostKeys;
    private final Function<Set<K>, Map<K, V>> loader;
    private final Semaphore running = new Semaphore(MOST_RUNNING, true);
    private @Nullable Batch<K, V> gathering;

    /** @param mostKeys a batch that has this many takes no further callers */
    public SharedLoads(int mostKeys, Function<Set<K>, Map<K, V>> loader) {
        this.mostKeys = mostKeys;
        this.loader = loader;
    }

    /** The result may also hold other callers' keys. */
    public Map<K, V> load(Set<K> keys) {
        Batch<K, V> own = new Batch<>(new HashSet<>(), new CompletableFuture<>());
        Batch<K, V> joined = join(keys, own);
        if (joined.values() == own.values()) {
            run(own);
        }
        try {
            return joined.values().join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private synchronized Batch<K, V> join(Set<K> keys, Batch<K, V> ifNoneIsOpen) {
        if (gathering == null || gathering.keys().size() >= mostKeys) {
            gathering = ifNoneIsOpen;
        }
        gathering.keys().addAll(keys);
        return gathering;
    }

    private void run(Batch<K, V> batch) {
        running.acquireUninterruptibly();
        try {
            close(batch);
            // Runs on this thread, and hands whatever is thrown to all who wait.
            var unused = batch.values().completeAsync(() -> loader.apply(batch.keys()), Runnable::run);
        } finally {
            running.release();
        }
    }

    private synchronized void close(Batch<K, V> batch) {
        if (gathering != null && gathering.values() == batch.values()) {
            gathering = null;
        }
    }
}
