package dev.tideline.feeds.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.Snowflakes;
import dev.tideline.common.ids.UserId;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DeliveryStateTest {
    private static final UserId STAR = new UserId(7);

    private final Set<UserId> pulled = new HashSet<>();
    private PostId published = new PostId(100);
    private Instant now = Instant.parse("2030-01-01T00:00:00Z");
    private final DeliveryState state = new DeliveryState(
            () -> published,
            () -> Set.copyOf(pulled),
            ((InstantSource) () -> now).withZone(ZoneOffset.UTC),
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
    void anOldSetServesAFirstPageAndOneBelowTheWatermark() {
        now = now.plusSeconds(60);

        assertThat(List.of(PostId.NEWEST, new PostId(101)))
                .map(state::forPageBelow)
                .containsOnly(new DeliveryState.Snapshot(new PostId(100), Set.of()));
    }

    @Test
    void theWatermarkNeitherFallsNorLeapsIntoTheFuture() {
        PostId fromAClockThatIsALittleAhead = Snowflakes.justBefore(now.plusSeconds(5));

        assertThat(watermarkAfter(new PostId(99))).isEqualTo(new PostId(100));
        assertThat(watermarkAfter(Snowflakes.justBefore(now.plusSeconds(3_600))))
                .isEqualTo(new PostId(100));
        assertThat(watermarkAfter(fromAClockThatIsALittleAhead)).isEqualTo(fromAClockThatIsALittleAhead);
    }

    private PostId watermarkAfter(PostId stored) {
        published = stored;
        state.keepFresh();
        return state.watermark();
    }
}
