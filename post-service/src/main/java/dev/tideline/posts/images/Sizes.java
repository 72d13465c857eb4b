package dev.tideline.posts.images;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.problems.Problem;
import java.math.BigDecimal;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** Checks a picture's measures. They are decimals because many a client knows a width only as 640.0. */
@API(status = INTERNAL)
public final class Sizes {
    private static final int MOST_PIXELS = 100_000;

    private Sizes() {}

    /** Image pickers say 0 for a size that they do not know. */
    public static @Nullable Integer pixels(String field, @Nullable BigDecimal sent) {
        return sent == null || sent.signum() == 0 ? null : Math.toIntExact(count(field, sent, MOST_PIXELS));
    }

    static long count(String field, BigDecimal sent, long most) {
        String rule = "must be a whole number from 1 to " + most;
        if (sent.compareTo(BigDecimal.ONE) < 0 || sent.compareTo(BigDecimal.valueOf(most)) > 0) {
            throw Problem.badField(field, Problem.Flaw.OUT_OF_RANGE, rule);
        }
        if (sent.stripTrailingZeros().scale() > 0) {
            throw Problem.badField(field, Problem.Flaw.INVALID, rule);
        }
        return sent.longValue();
    }
}
