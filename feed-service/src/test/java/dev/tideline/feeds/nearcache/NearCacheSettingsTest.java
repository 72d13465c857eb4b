package dev.tideline.feeds.nearcache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;
import org.springframework.util.unit.DataSize;

class NearCacheSettingsTest {

    private static final DataSize HEAP = DataSize.ofMegabytes(500);

    @Test
    void theDefaultIsAFifthOfTheHeap() {
        assertThat(new NearCacheSettings(null).sizeFor(HEAP)).isEqualTo(DataSize.ofMegabytes(100));
    }

    @Test
    void zeroTurnsItOff() {
        var off = new NearCacheSettings(DataSize.ofBytes(0));

        assertThat(new NearCacheConfiguration().nearCache(off, new SimpleMeterRegistry()))
                .isNull();
    }

    @Test
    void aSizeThatTheHeapCannotHoldStopsTheStart() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new NearCacheSettings(DataSize.ofGigabytes(1)).sizeFor(HEAP))
                .withMessageContainingAll("FEED_NEAR_CACHE_SIZE", "500MB");
    }
}
