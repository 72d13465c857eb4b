package dev.tideline.bench.cpu;

import java.time.Duration;

/** Operations whose cost can be measured. */
public interface Workload {
    /** Offers this many a second for this long, waits until their work is done, and returns how many there were. */
    long run(double rate, Duration time);

    /** Throws if the last run went wrong. The time that this takes is not measured. */
    void verify();
}
