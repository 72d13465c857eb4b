package dev.tideline.posts.publish;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * How many posts an author may make at once before his next ones are held back, and for how long. Either being 0 turns
 * holding back off.
 *
 * @param posts how many posts by one author within the delay are shown at once
 * @param delay how long further ones are held back
 */
@ConfigurationProperties("feed.burst")
record BurstSettings(
        @DefaultValue("20") int posts, @DefaultValue("10m") Duration delay) {
    BurstSettings {
        Assert.isTrue(posts >= 0, "FEED_BURST_POSTS must not be negative");
        Assert.isTrue(!delay.isNegative(), "FEED_BURST_DELAY must not be negative");
    }

    /** For a post whose author has made this many within the delay. */
    Duration delayAfter(int recentPosts) {
        return posts == 0 || recentPosts < posts ? Duration.ZERO : delay;
    }
}
