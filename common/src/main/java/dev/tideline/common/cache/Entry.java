package dev.tideline.common.cache;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a cache key holds. */
sealed interface Entry<V> {

    /** Nothing, or bytes that cannot be trusted. */
    record Miss<V>() implements Entry<V> {}

    /** Somebody is loading the value. */
    record Lease<V>() implements Entry<V> {}

    /**
     * A stored answer.
     *
     * @param value null if Postgres has no such thing
     * @param costMillis how long the load took
     */
    record Hit<V>(@Nullable V value, long expiryMillis, int costMillis) implements Entry<V> {

        boolean hasExpired(Instant now) {
            return now.toEpochMilli() >= expiryMillis;
        }

        /**
         * Whether this reader should refresh the value early. The chance rises towards the expiry, sooner for a costly
         * value, so that of many readers about one does it before all would miss.
         *
         * @param random from 0 exclusive to 1 inclusive
         */
        boolean isDue(Instant now, double beta, double random) {
            return now.toEpochMilli() - costMillis * beta * Math.log(random) >= expiryMillis;
        }
    }
}
