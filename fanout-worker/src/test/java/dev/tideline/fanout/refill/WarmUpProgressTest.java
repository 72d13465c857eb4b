package dev.tideline.fanout.refill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.mangling.Mangled;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class WarmUpProgressTest {
    private static final int MARK = 77;

    @Test
    void progressHasItsReleasedBytes() {
        assertThat(WarmUpProgress.at(MARK, Instant.ofEpochMilli(1)).toBytes())
                .asHexString()
                .isEqualTo("0000004D" + "7FFFFFFFFFFFFFFF" + "00000000000003E8");
    }

    @Test
    void mangledProgressIsAMissOrAPlaceThatFollowServiceTakes() {
        WarmUpProgress good = new WarmUpProgress(
                MARK, new PeopleApi.RecentReader(new UserId(5), Instant.parse("2030-01-01T00:00:00.000001Z")));

        Mangled.check(good.toBytes(), bytes -> WarmUpProgress.read(MARK, bytes), (bytes, progress) -> {
            assertThat(progress.toBytes()).isEqualTo(bytes);
            assertThat(progress.last().id().value()).isNotNegative();
            assertThat(progress.last().readAt()).isBetween(Instant.EPOCH, Instant.parse("9999-12-31T23:59:59Z"));
        });
    }
}
