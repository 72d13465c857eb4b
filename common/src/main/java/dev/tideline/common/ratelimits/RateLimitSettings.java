package dev.tideline.common.ratelimits;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * How many requests a user may make in a period. She may spend the whole allowance in one burst, and it refills at a
 * steady rate.
 *
 * @param reads the {@code GET} and {@code HEAD} requests of one user in a period
 * @param writes all her other requests
 */
@ConfigurationProperties("feed.rate-limits")
record RateLimitSettings(
        @DefaultValue("true") boolean enabled,
        @DefaultValue("600") int reads,
        @DefaultValue("300") int writes,
        @DefaultValue("1m") Duration period) {
    RateLimitSettings {
        Assert.isTrue(reads > 0, "FEED_RATE_LIMITS_READS must be at least 1");
        Assert.isTrue(writes > 0, "FEED_RATE_LIMITS_WRITES must be at least 1");
        Assert.isTrue(
                period.toSeconds() > 0 && period.toDays() < 366,
                "FEED_RATE_LIMITS_PERIOD must be from a second to a year");
    }
}
