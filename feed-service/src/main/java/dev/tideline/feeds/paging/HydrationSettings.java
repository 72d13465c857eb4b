package dev.tideline.feeds.paging;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/** @param rememberedPosts of how many posts a process remembers what they point to, which saves a page a round */
@ConfigurationProperties("feed")
record HydrationSettings(@DefaultValue("200000") int rememberedPosts) {
    HydrationSettings {
        Assert.isTrue(rememberedPosts >= 0, "FEED_REMEMBERED_POSTS must not be negative");
    }
}
