package dev.tideline.posts.announcement;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * How careful the watermark is about the database's clock.
 *
 * @param clockMargin how far the database's clock may step back, as in a failover, without a refresh missing a post
 */
@ConfigurationProperties("feed")
record AnnouncementSettings(@DefaultValue("250ms") Duration clockMargin) {
    AnnouncementSettings {
        Assert.isTrue(!clockMargin.isNegative(), "FEED_CLOCK_MARGIN must not be negative");
    }
}
