package dev.tideline.feeds.ranking;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * How many posts are ranked, and how long a ranking is kept.
 *
 * @param candidates how many of the newest posts are ranked
 * @param lifetime how long a reader's rankings are kept after her last page of any
 */
@ConfigurationProperties("feed.ranking")
record RankingSettings(
        @DefaultValue("300") int candidates,
        @DefaultValue("30m") Duration lifetime) {
    RankingSettings {
        Assert.isTrue(candidates > 0 && candidates <= 2_000, "FEED_RANKING_CANDIDATES must be from 1 to 2000");
        Assert.isTrue(lifetime.toMillis() > 0, "FEED_RANKING_LIFETIME must be positive");
    }
}
