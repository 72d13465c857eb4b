package dev.tideline.common.ratelimits;

import java.time.Duration;

/**
 * What one user has spent, as this process knows it. Each request adds its share of the period to a debt, time pays the
 * debt off, and a request that would take it past the period is refused. Times are in nanoseconds on any one clock.
 */
final class Allowance {
    private final long cost;
    private final long mostDebt;
    private long paidOffAt;
    private long unreported;

    Allowance(int requests, Duration period, long now) {
        this.cost = period.toNanos() / requests;
        this.mostDebt = period.toNanos();
        this.paidOffAt = now;
    }

    /** Zero if the request may go ahead, and otherwise how long until one may. */
    synchronized Duration spend(long now) {
        long debt = debt(now) + cost;
        if (debt > mostDebt) {
            return Duration.ofNanos(debt - mostDebt);
        }
        paidOffAt = now + debt;
        unreported += cost;
        return Duration.ZERO;
    }

    /** The debt that the other processes have not been told of. Each part of it is handed out once. */
    synchronized Duration takeUnreported() {
        Duration taken = Duration.ofNanos(unreported);
        unreported = 0;
        return taken;
    }

    /** Learns the debt that all processes have reported together. */
    synchronized void learn(Duration shared, long now) {
        paidOffAt = now + Math.max(debt(now), shared.toNanos() + unreported);
    }

    synchronized boolean isWhole(long now) {
        return debt(now) == 0 && unreported == 0;
    }

    private long debt(long now) {
        return Math.max(0, paidOffAt - now);
    }
}
