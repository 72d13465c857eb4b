package dev.tideline.feeds.merge;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/** @param rememberedReaders of how many readers a process remembers the ID, which saves a page a round */
@ConfigurationProperties("feed")
record MergeSettings(@DefaultValue("100000") int rememberedReaders) {
    MergeSettings {
        Assert.isTrue(rememberedReaders >= 0, "FEED_REMEMBERED_READERS must not be negative");
    }
}
