package dev.tideline.common.timeline;

import java.time.Duration;
import java.util.Collection;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * The size and the life of timelines.
 *
 * @param cap the most IDs in a timeline
 * @param firstFill how many IDs a feed has until its reader scrolls further, if the cap allows
 * @param inactiveAfter how long an unread timeline is kept
 * @param fillTimeout how long a fill that has died keeps another from starting. One that lives renews its time
 * @param onlineWithin how recently a follower must have read to be served first
 */
@ConfigurationProperties("feed")
public record TimelineSettings(
        @DefaultValue("500") int cap,
        @DefaultValue("100") int firstFill,
        @DefaultValue("30d") Duration inactiveAfter,
        @DefaultValue("5s") Duration fillTimeout,
        @DefaultValue("5m") Duration onlineWithin) {

    public TimelineSettings {
        Assert.isTrue(cap > 0, "FEED_CAP must be at least 1");
        Assert.isTrue(firstFill > 0, "FEED_FIRST_FILL must be at least 1");
        Assert.isTrue(inactiveAfter.toMillis() > 0, "FEED_INACTIVE_AFTER must be positive");
        Assert.isTrue(fillTimeout.toMillis() > 0, "FEED_FILL_TIMEOUT must be positive");
        Assert.isTrue(onlineWithin.toMinutes() > 0, "FEED_ONLINE_WITHIN must be at least a minute");
        firstFill = Math.min(firstFill, cap);
    }

    /** How many IDs a timeline starts with, and how far pushes let it grow. Only a deep fill takes a feed further. */
    int depthOf(Timeline timeline) {
        return timeline.isFeed() ? firstFill : cap;
    }

    /** For one push to all of these. Any depth is exact. */
    int depthOf(Collection<Timeline> timelines) {
        return timelines.stream().mapToInt(this::depthOf).max().orElse(cap);
    }
}
