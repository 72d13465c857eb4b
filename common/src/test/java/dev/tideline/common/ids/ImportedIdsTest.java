package dev.tideline.common.ids;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class ImportedIdsTest {
    private static final long YEAR_1 = -62_135_596_800_000L;
    private static final long YEAR_1900 = -2_208_988_800_000L;
    private static final long SECOND_OF_JANUARY_2010 = 1_262_390_400_000L;
    private static final long YEAR_2070 = 3_155_760_000_000L;

    @Property(seed = "1", tries = 300)
    void aLaterTimeHasAHigherId(@ForAll @LongRange(min = YEAR_1, max = YEAR_2070) long millis) {
        long step = millis < YEAR_1900 ? 4 : 1;

        assertThat(firstAt(millis)).isGreaterThan(PostId.OLDEST).isLessThan(firstAt(millis + step));
    }

    @Property(seed = "1", tries = 300)
    void anIdCarriesItsTimeAndAWorkerNumberOfImports(
            @ForAll @LongRange(min = SECOND_OF_JANUARY_2010, max = YEAR_2070) long millis,
            @ForAll @LongRange(max = 999_999) long nanos) {
        PostId id = ImportedIds.firstAt(Instant.ofEpochMilli(millis).plusNanos(nanos));

        assertThat(Snowflakes.timeOf(id).toEpochMilli()).isEqualTo(millis);
        assertThat((id.value() >> 12) & 1023).isGreaterThanOrEqualTo(960);
    }

    @Test
    void oldDatesHaveTheSameIdsInEveryReleaseBelowThoseOfRealTimes() {
        assertThat(firstAt(YEAR_1).value()).isOne();
        assertThat(firstAt(0).value()).isEqualTo(32_653_562_400_001L);
        assertThat(firstAt(SECOND_OF_JANUARY_2010 - 1))
                .isLessThan(Snowflakes.justBefore(Instant.ofEpochMilli(SECOND_OF_JANUARY_2010)));
    }

    @Test
    void aFullMillisecondOverflowsPastTheLiveIdsOfTheNext() {
        PostId last = Snowflakes.justBefore(Instant.ofEpochMilli(YEAR_2070));

        assertThat(ImportedIds.after(last)).isEqualTo(firstAt(YEAR_2070));
    }

    private static PostId firstAt(long millis) {
        return ImportedIds.firstAt(Instant.ofEpochMilli(millis));
    }
}
