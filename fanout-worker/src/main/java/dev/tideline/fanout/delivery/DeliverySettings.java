package dev.tideline.fanout.delivery;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * How an author's followers are divided among the workers.
 *
 * @param largeAudience an audience of more followers than this is cut into chunks
 * @param chunkSize the most followers in a chunk
 */
@ConfigurationProperties("feed")
record DeliverySettings(
        @DefaultValue("1000") int largeAudience,
        @DefaultValue("5000") int chunkSize) {
    DeliverySettings {
        Assert.isTrue(largeAudience >= 0, "FEED_LARGE_AUDIENCE must not be negative");
        Assert.isTrue(chunkSize > 0, "FEED_CHUNK_SIZE must be at least 1");
    }
}
