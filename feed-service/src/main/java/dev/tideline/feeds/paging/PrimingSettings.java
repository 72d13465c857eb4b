package dev.tideline.feeds.paging;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * How a starting replica warms up its code.
 *
 * @param priming how long the {@link Primer} builds pages before a replica says that it is ready
 */
@ConfigurationProperties("feed")
record PrimingSettings(@DefaultValue("3s") Duration priming) {
    PrimingSettings {
        Assert.isTrue(!priming.isNegative(), "FEED_PRIMING must not be negative");
    }
}
