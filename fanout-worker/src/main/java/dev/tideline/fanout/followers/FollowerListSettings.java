package dev.tideline.fanout.followers;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * Whether, and for how long, follower lists are kept.
 *
 * @param lifetime how long an author's active followers are remembered; 0 asks Postgres for every post
 */
@ConfigurationProperties("feed.follower-lists")
record FollowerListSettings(@DefaultValue("1d") Duration lifetime) {
    FollowerListSettings {
        Assert.isTrue(!lifetime.isNegative(), "FEED_FOLLOWER_LISTS_LIFETIME must not be negative");
    }

    boolean areOn() {
        return lifetime.toMillis() > 0;
    }
}
