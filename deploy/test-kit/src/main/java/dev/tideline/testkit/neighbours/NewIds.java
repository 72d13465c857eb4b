package dev.tideline.testkit.neighbours;

import dev.tideline.common.ids.Snowflakes;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;

/** Rising IDs that hold the present time, as the product's do. */
final class NewIds {
    private static final AtomicLong last = new AtomicLong();

    private NewIds() {}

    static long next() {
        long now = Snowflakes.justBefore(Instant.now()).value();
        return last.updateAndGet(previous -> Math.max(previous, now) + 1);
    }
}
