package dev.tideline.feeds.live;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.util.Assert;

/**
 * How many live feeds a process takes.
 *
 * @param streams the most that one process keeps open. By default, as many as fit in half of its heap
 */
@ConfigurationProperties("feed.live")
record LiveSettings(@Nullable Integer streams) {
    private static final int BYTES_A_STREAM = 28 * 1024;

    /** Leaves some of the server's connections for other requests. */
    private static final int MOST_BY_DEFAULT = 50_000;

    LiveSettings {
        Assert.isTrue(streams == null || streams >= 0, "FEED_LIVE_STREAMS must not be negative");
    }

    Room roomIn(long heapBytes) {
        long byDefault = Math.min(MOST_BY_DEFAULT, heapBytes / 2 / BYTES_A_STREAM);
        return new Room(streams == null ? byDefault : streams, heapBytes / 8);
    }
}
