package dev.tideline.common.ids;

import dev.tideline.common.ids.WorkerLeases.Lease;
import java.time.Clock;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;

/**
 * Issues IDs of 41 bits of milliseconds since 2010, 10 bits of worker number and 12 bits of sequence.
 *
 * <p>Uniqueness does not rest on clocks. A lease grants a worker number for a range of timestamps, Postgres never
 * grants a number twice for the same timestamp, and within a lease the IDs only go up. When the clock steps back, the
 * sequence goes on from the last timestamp used.
 */
public final class Snowflakes {

    private static final Logger log = LoggerFactory.getLogger(Snowflakes.class);
    private static final long EPOCH = Instant.parse("2010-01-01T00:00:00Z").toEpochMilli();
    private static final int WORKER_BITS = 10;
    private static final int SEQUENCE_BITS = 12;
    private static final int LAST_SEQUENCE = (1 << SEQUENCE_BITS) - 1;

    private final WorkerLeases leases;
    private final Clock clock;
    private final ReentrantLock lock = new ReentrantLock();

    private Lease lease;
    private long millis;
    private int sequence;

    Snowflakes(WorkerLeases leases, Clock clock) {
        this.leases = leases;
        this.clock = clock;
        this.lease = leases.acquire(clock.millis());
    }

    public static Instant timeOf(PostId id) {
        return Instant.ofEpochMilli(EPOCH + (id.value() >> (WORKER_BITS + SEQUENCE_BITS)));
    }

    /** Lower than every ID issued at that time or later, and higher than all before. */
    public static PostId justBefore(Instant time) {
        return new PostId((time.toEpochMilli() - EPOCH) << (WORKER_BITS + SEQUENCE_BITS)).justBelow();
    }

    public long next() {
        return nextNotBefore(Instant.EPOCH);
    }

    /** An ID whose time is at least the given one, even if this machine's clock is behind. */
    public long nextNotBefore(Instant earliest) {
        lock.lock();
        try {
            tick(earliest);
            while (!lease.covers(millis)) {
                renew();
                tick(earliest);
            }
            return (millis - EPOCH) << (WORKER_BITS + SEQUENCE_BITS)
                    | (long) lease.worker() << SEQUENCE_BITS
                    | sequence;
        } finally {
            lock.unlock();
        }
    }

    private void tick(Instant earliest) {
        long now = Math.max(Math.max(clock.millis(), earliest.toEpochMilli()), lease.fromMillis());
        if (now > millis || sequence == LAST_SEQUENCE) {
            millis = Math.max(now, millis + 1);
            sequence = 0;
        } else {
            sequence++;
        }
    }

    /** Renews well before the lease runs out, so that {@link #next} has to do it only after an outage. */
    @Scheduled(fixedDelay = WorkerLeases.SECONDS / 3, timeUnit = TimeUnit.SECONDS)
    void keepLease() {
        lock.lock();
        try {
            renew();
        } catch (RuntimeException e) {
            log.warn("Could not renew the lease of worker number {}: {}", lease.worker(), e.toString());
        } finally {
            lock.unlock();
        }
    }

    private void renew() {
        long now = Math.max(clock.millis(), millis);
        lease = leases.extend(lease, now).orElseGet(() -> leases.acquire(now + 1));
    }
}
