package dev.tideline.feeds.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DeliveryStateTest {
    private static final UserId STAR = new UserId(7);
    private static final PostId WATERMARK = new PostId(100);

    private final Set<UserId> pulled = new HashSet<>();
    private final DeliveryState state = new DeliveryState(
            () -> WATERMARK,
            () -> Set.copyOf(pulled),
            Clock.fixed(Instant.parse("2030-01-01T00:00:00Z"), ZoneOffset.UTC),
            new SimpleMeterRegistry());

    @BeforeEach
    void pullAnAuthorJustAfterTheLoad() {
        state.keepFresh();
        pulled.add(STAR);
    }

    /** Another replica may have served the first page, and have named a higher watermark. */
    @Test
    void aLaterPageThatReachesAboveTheWatermarkGetsThePresentSet() {
        assertThat(state.forPageBelow(new PostId(102)).pulled()).containsExactly(STAR);
    }

    @Test
    void aFirstPageAndOneBelowTheWatermarkWaitForNothing() {
        assertThat(state.forPageBelow(PostId.NEWEST).pulled()).isEmpty();
        assertThat(state.forPageBelow(new PostId(101)).pulled()).isEmpty();
    }
}
