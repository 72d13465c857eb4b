package dev.tideline.feeds;

import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.ConfigurationProperties;

/** Released settings that are still accepted, and have no effect. */
@ConfigurationProperties("feed")
record RetiredSettings(
        @Nullable Integer rememberedReaders, @Nullable Integer rememberedPosts) {

    RetiredSettings {
        if (rememberedReaders != null || rememberedPosts != null) {
            LoggerFactory.getLogger(RetiredSettings.class)
                    .info("FEED_REMEMBERED_READERS and FEED_REMEMBERED_POSTS have no effect."
                            + " FEED_NEAR_CACHE_SIZE limits what a process remembers.");
        }
    }
}
