package dev.tideline.common.internal;

import dev.tideline.common.problems.Problem;
import io.micrometer.core.instrument.Clock;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Keeps callers from piling up behind a server that hangs, where they would take the turns of requests that do not need
 * it. After a call has failed slowly, only one at a time is made, until one succeeds or is quick to fail. Nothing waits
 * for a timer, so the first call after an outage goes through.
 */
public final class Breaker {
    private static final Duration SLOW = Duration.ofSeconds(1);

    /** Time enough for a server that is back to answer a trial. Nobody waits for one that is older. */
    private static final Duration HOPEFUL = Duration.ofMillis(500);

    private final String server;
    private final Clock clock;
    private final Semaphore trial = new Semaphore(1);
    private volatile long trialStart;
    private volatile boolean hangs;

    public Breaker(String server, Clock clock) {
        this.server = server;
        this.clock = clock;
    }

    /** A call under way. */
    public final class Call implements AutoCloseable {
        private final long start = clock.monotonicTime();
        private final boolean isTrial;
        private boolean failed;

        private Call(boolean isTrial) {
            this.isTrial = isTrial;
        }

        /** Returns the problem to throw. */
        public Problem fail(Throwable cause) {
            failed = true;
            return Problem.unavailable(server, cause);
        }

        @Override
        public void close() {
            hangs = failed && clock.monotonicTime() - start >= SLOW.toNanos();
            if (isTrial) {
                trial.release();
            }
        }
    }

    /** What is asked of the server. */
    @FunctionalInterface
    public interface Request<T, E extends Throwable> {
        T send() throws E;
    }

    /** Exceptions of the given kind are the server's failures, and become an {@code unavailable} problem. */
    public <T, E extends Throwable> T call(Class<? extends RuntimeException> failures, Request<T, E> request) throws E {
        Call call = begin();
        try {
            return request.send();
        } catch (RuntimeException e) {
            throw failures.isInstance(e) ? call.fail(e) : e;
        } finally {
            call.close();
        }
    }

    /** Throws an {@code unavailable} problem if the server hangs and another caller is trying it. */
    public Call begin() {
        if (!hangs) {
            return new Call(false);
        }
        boolean isTrial = takeTrial();
        if (hangs) {
            if (!isTrial) {
                throw Problem.unavailable(server, null);
            }
            trialStart = clock.monotonicTime();
            return new Call(true);
        }
        // The trial that this caller waited for has succeeded.
        if (isTrial) {
            trial.release();
        }
        return new Call(false);
    }

    private boolean takeTrial() {
        try {
            return trial.tryAcquire(trialStart + HOPEFUL.toNanos() - clock.monotonicTime(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
