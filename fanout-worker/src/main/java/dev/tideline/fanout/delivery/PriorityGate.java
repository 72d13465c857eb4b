package dev.tideline.fanout.delivery;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Makes the chunks for everybody wait while those for online readers, the urgent work, are delivered. One wait lasts at
 * most a second, so the other work never stops for good.
 */
final class PriorityGate {
    /** Longer than the gap between two chunks of a busy lane. */
    private static final Duration STEP = Duration.ofMillis(50);

    private static final int MOST_STEPS = 20;

    /** Odd while urgent work runs. One lane's thread runs the urgent work, so there is one at a time. */
    private final AtomicLong startsAndEnds = new AtomicLong();

    private volatile long seen;

    void runUrgent(Runnable urgent) {
        startsAndEnds.incrementAndGet();
        try {
            urgent.run();
        } finally {
            startsAndEnds.incrementAndGet();
        }
    }

    /** Returns when there has been no urgent work for a step, or after a second. */
    void giveWay() {
        for (int step = 0; step < MOST_STEPS && (startsAndEnds.get() != seen || seen % 2 == 1); step++) {
            seen = startsAndEnds.get();
            LockSupport.parkNanos(STEP.toNanos());
        }
    }
}
