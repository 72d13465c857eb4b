package dev.tideline.fanout.refill;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * How fast, and for whom, feeds are rebuilt after Redis has lost them.
 *
 * @param rate the most feeds that all workers together warm in a second; 0 is none
 * @param within how recently a user must have read for her feed to be warmed
 */
@ConfigurationProperties("feed.warm-up")
record WarmUpSettings(
        @DefaultValue("50") int rate, @DefaultValue("2d") Duration within) {
    WarmUpSettings {
        Assert.isTrue(rate >= 0, "FEED_WARM_UP_RATE must not be negative");
        Assert.isTrue(!within.isNegative(), "FEED_WARM_UP_WITHIN must not be negative");
    }
}
