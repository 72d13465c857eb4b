package dev.tideline.feeds.nearcache;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.util.Assert;
import org.springframework.util.unit.DataSize;

/**
 * How large the near cache is.
 *
 * @param nearCacheSize the most heap that the near cache may take; 0 turns it off
 */
@ConfigurationProperties("feed")
record NearCacheSettings(@Nullable DataSize nearCacheSize) {

    private static final int HEAP_PER_DEFAULT_SIZE = 5;

    NearCacheSettings {
        Assert.isTrue(
                nearCacheSize == null || !nearCacheSize.isNegative(), "FEED_NEAR_CACHE_SIZE must not be negative");
    }

    DataSize sizeFor(DataSize heap) {
        DataSize size =
                nearCacheSize == null ? DataSize.ofBytes(heap.toBytes() / HEAP_PER_DEFAULT_SIZE) : nearCacheSize;
        Assert.isTrue(
                size.compareTo(heap) < 0,
                "FEED_NEAR_CACHE_SIZE must be less than the heap, which is " + heap.toMegabytes() + "MB");
        return size;
    }
}
