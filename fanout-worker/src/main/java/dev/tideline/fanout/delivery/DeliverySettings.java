package dev.tideline.fanout.delivery;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * @param largeAudience an audience of more followers than this is cut into chunks
 * @param chunkSize the most followers in a chunk
 * @param onlineWithin how recently a follower must have read to be served first
 */
@ConfigurationProperties("feed")
record DeliverySettings(
        @DefaultValue("1000") int largeAudience,
        @DefaultValue("5000") int chunkSize,
        @DefaultValue("5m") Duration onlineWithin) {
    DeliverySettings {
        Assert.isTrue(largeAudience >= 0, "FEED_LARGE_AUDIENCE must not be negative");
        Assert.isTrue(chunkSize > 0, "FEED_CHUNK_SIZE must be at least 1");
        Assert.isTrue(!onlineWithin.isNegative(), "FEED_ONLINE_WITHIN must not be negative");
    }
}
