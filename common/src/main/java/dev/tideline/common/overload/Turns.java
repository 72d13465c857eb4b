package dev.tideline.common.overload;

import io.micrometer.core.instrument.Clock;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Lets some requests run, and a bounded number wait in the order of their arrival.
 *
 * <p>The queue is for a burst. In a lasting overload it would stay full, and make every request late without serving
 * one more. So once it has overflowed it is closed, until nobody has been refused for a while.
 */
final class Turns {
    private static final Duration CALM = Duration.ofSeconds(1);

    private final Semaphore running;
    private final Semaphore waiting;
    private final Duration patience;
    private final Clock clock;
    private volatile long closedUntil;

    Turns(LoadSettings settings, Clock clock) {
        this.running = new Semaphore(settings.atOnce(), true);
        this.waiting = new Semaphore(settings.waiting());
        this.patience = settings.patience();
        this.clock = clock;
        this.closedUntil = clock.monotonicTime();
    }

    /** False at once if the queue is full or closed, and later if the turn has not come in time. */
    boolean take() {
        if (!running.hasQueuedThreads() && running.tryAcquire()) {
            return true;
        }
        long now = clock.monotonicTime();
        if (now - closedUntil < 0 || !waiting.tryAcquire()) {
            closedUntil = now + CALM.toNanos();
            return false;
        }
        try {
            return running.tryAcquire(patience.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            waiting.release();
        }
    }

    void giveBack() {
        running.release();
    }
}
