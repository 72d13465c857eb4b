package dev.tideline.common.ratelimits;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AllowanceTest {
    private static final long SECOND = 1_000_000_000;

    private final Allowance allowance = new Allowance(3, Duration.ofSeconds(30), 0);

    @Test
    void aPeriodsRequestsMayComeAtOnceAndComeBackOneByOne() {
        assertThat(List.of(allowance.spend(0), allowance.spend(0), allowance.spend(0)))
                .containsOnly(Duration.ZERO);
        assertThat(allowance.spend(4 * SECOND)).hasSeconds(6);
        assertThat(allowance.spend(10 * SECOND)).isZero();
        assertThat(allowance.spend(10 * SECOND)).hasSeconds(10);
    }

    @Test
    void restingSavesUpNoMoreThanAPeriodsRequests() {
        assertThat(Stream.generate(() -> allowance.spend(1_000 * SECOND))
                        .limit(10)
                        .filter(Duration::isZero))
                .hasSize(3);
    }

    @Test
    void whatOtherProcessesAdmittedIsPaidOffToo() {
        allowance.spend(0);
        assertThat(allowance.takeUnreported()).hasSeconds(10);
        allowance.spend(0);

        allowance.learn(Duration.ofSeconds(50), 0);

        assertThat(allowance.spend(0)).hasSeconds(40);
        assertThat(allowance.takeUnreported()).hasSeconds(10);
    }

    @Test
    void aDebtThatRedisHasLostStillCountsHere() {
        Stream.of(1, 2, 3).forEach(request -> allowance.spend(0));
        allowance.takeUnreported();

        allowance.learn(Duration.ZERO, 0);

        assertThat(allowance.spend(0)).hasSeconds(10);
        assertThat(allowance.isWhole(29 * SECOND)).isFalse();
        assertThat(allowance.isWhole(30 * SECOND)).isTrue();
    }
}
