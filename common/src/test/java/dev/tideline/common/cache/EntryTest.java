package dev.tideline.common.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EntryTest {
    /** With a cost of 100 ms and a draw of 1/e, the refresh comes 100 ms times beta early. */
    @ParameterizedTest
    @CsvSource({"101, 1, false", "99, 1, true", "199, 2, true", "1, 0, false", "0, 0, true"})
    void aRefreshIsDueEarlierForAGreaterBeta(long millisLeft, double beta, boolean due) {
        Instant expiry = Instant.parse("2030-01-01T00:00:00Z");
        Entry.Hit<String> hit = new Entry.Hit<>("value", expiry.toEpochMilli(), 100);

        assertThat(hit.isDue(expiry.minusMillis(millisLeft), beta, 1 / Math.E)).isEqualTo(due);
    }
}
