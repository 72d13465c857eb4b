package dev.tideline.common.cache;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** What a cache key holds. */
sealed interface Entry<V> {

    /** Nothing, or bytes that cannot be trusted. */
    record Miss<V>() implements Entry<V> {}

    /** Somebody is loading the value. */
    record Lease<V>() implements Entry<V> {}

    /**
     * A stored answer.
     *
     * @param value empty if Postgres has no such thing
     * @param cost how long the load took
     */
    record Hit<V>(Optional<V> value, Instant expiry, Duration cost) implements Entry<V> {

        /**
         * Whether this reader should refresh the value early. The chance rises towards the expiry, sooner for a costly
         * value, so that of many readers about one does it before all would miss.
         *
         * @param random from 0 exclusive to 1 inclusive
         */
        boolean isDue(Instant now, double beta, double random) {
            return now.toEpochMilli() - cost.toMillis() * beta * Math.log(random) >= expiry.toEpochMilli();
        }
    }
}
