package dev.tideline.follows.pulling;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * When an author's posts are no longer pushed to his followers.
 *
 * @param pullThreshold an author with more followers than this is pulled, not pushed
 */
@ConfigurationProperties("feed")
record PullSettings(@DefaultValue("100000") int pullThreshold) {
    PullSettings {
        Assert.isTrue(pullThreshold >= 0, "FEED_PULL_THRESHOLD must not be negative");
    }
}
