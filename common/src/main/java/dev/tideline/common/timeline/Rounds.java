package dev.tideline.common.timeline;

import dev.tideline.common.redis.RedisUnavailableException;
import java.util.List;
import java.util.function.Function;

/** Sends a push that is too large for one round trip to Redis in several, and adds up their inserts. */
final class Rounds {

    private Rounds() {}

    /**
     * Adds up the replies. A round that fails does not keep the later ones from the servers that are there; its failure
     * is thrown at the end, so that the push is repeated.
     */
    static <R> long sum(List<R> rounds, Function<R, List<Long>> send) {
        long sum = 0;
        RedisUnavailableException failure = null;
        for (R round : rounds) {
            try {
                sum += send.apply(round).stream().mapToLong(Long::longValue).sum();
            } catch (RedisUnavailableException e) {
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
        return sum;
    }
}
