package dev.tideline.fanout.followers;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.ConfigurationProperties;

/** A released setting that is still accepted, and has no effect. */
@ConfigurationProperties("feed.follower-lists")
record FollowerListSettings(@Nullable Duration lifetime) {

    FollowerListSettings {
        if (lifetime != null) {
            LoggerFactory.getLogger(FollowerListSettings.class).info("FEED_FOLLOWER_LISTS_LIFETIME has no effect.");
        }
    }
}
