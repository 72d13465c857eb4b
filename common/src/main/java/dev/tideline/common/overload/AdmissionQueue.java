package dev.tideline.common.overload;

import io.micrometer.core.instrument.Clock;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Lets some requests run, and a bounded number wait in the order of their arrival.
 *
 * <p>The queue is for a burst. In a lasting overload it would stay full, and make every request late without serving
 * one more. So once it has overflowed it is closed, for as long as each second's refusals would fill it again.
 */
final class AdmissionQueue {
    private static final Duration CLOSED_FOR = Duration.ofSeconds(1);

    private final LoadSettings settings;
    private final Semaphore running;
    private final Semaphore waiting;
    private final Clock clock;
    private final Timer waits;
    private final AtomicInteger refusedSinceClosing = new AtomicInteger();
    private volatile long closedUntil;

    AdmissionQueue(LoadSettings settings, MeterRegistry meters) {
        this.settings = settings;
        this.running = new Semaphore(settings.atOnce(), true);
        this.waiting = new Semaphore(settings.waiting());
        this.clock = meters.config().clock();
        this.waits = meters.timer("tideline.requests.wait");
        this.closedUntil = clock.monotonicTime();
    }

    /** False at once if the queue is full or closed, and later if the turn has not come in time. */
    boolean admit() {
        if (!running.hasQueuedThreads() && running.tryAcquire()) {
            return true;
        }
        long now = clock.monotonicTime();
        boolean isOpen = now - closedUntil >= 0;
        if (isOpen && waiting.tryAcquire()) {
            return waitForTurn(now);
        }
        if (isOpen || refusedSinceClosing.incrementAndGet() >= settings.waiting()) {
            refusedSinceClosing.set(0);
            closedUntil = now + CLOSED_FOR.toNanos();
        }
        return false;
    }

    void release() {
        running.release();
    }

    private boolean waitForTurn(long since) {
        try {
            return running.tryAcquire(settings.patience().toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            waiting.release();
            waits.record(clock.monotonicTime() - since, TimeUnit.NANOSECONDS);
        }
    }
}
