package dev.tideline.common.redis;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** Spreads expiries, so that keys written together do not vanish together. */
public final class Lifetimes {

    private static final double SPREAD = 0.1;

    private Lifetimes() {}

    /** Up to a tenth shorter, never longer: a setting that names a lifetime is an upper bound. */
    public static Duration jittered(Duration life) {
        double share = 1 - SPREAD * ThreadLocalRandom.current().nextDouble();
        return Duration.ofMillis((long) Math.ceil(life.toMillis() * share));
    }
}
