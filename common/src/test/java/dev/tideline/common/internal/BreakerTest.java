package dev.tideline.common.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tideline.common.problems.Code;
import dev.tideline.common.problems.Problem;
import io.micrometer.core.instrument.MockClock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class BreakerTest {
    private final MockClock clock = new MockClock();
    private final Breaker breaker = new Breaker("post-service", clock);

    @Test
    void afterASlowFailureOneCallAtATimeIsMadeUntilOneSucceeds() {
        failAfter(Duration.ofSeconds(5));

        Breaker.Call trial = breaker.begin();
        clock.add(Duration.ofSeconds(1));
        assertThatThrownBy(breaker::begin).isInstanceOf(Problem.class).hasMessageContaining("post-service");
        trial.close();

        assertThat(breaker.begin()).isNotSameAs(breaker.begin());
    }

    @Test
    void aQuickFailureHoldsUpNobody() {
        failAfter(Duration.ofMillis(5));

        assertThat(breaker.begin()).isNotSameAs(breaker.begin());
    }

    @Test
    void onlyTheServersFailuresBecomeProblems() {
        IllegalStateException bug = new IllegalStateException();

        assertThatThrownBy(() -> breaker.call(UncheckedIOException.class, () -> {
                    throw bug;
                }))
                .isSameAs(bug);
    }

    private void failAfter(Duration time) {
        assertThatThrownBy(() -> breaker.call(UncheckedIOException.class, () -> {
                    clock.add(time);
                    throw new UncheckedIOException(new IOException());
                }))
                .isInstanceOfSatisfying(
                        Problem.class, problem -> assertThat(problem.code()).isEqualTo(Code.UNAVAILABLE));
    }
}
