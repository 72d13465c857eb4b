package dev.tideline.bench.cpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class MeterTest {
    private static final Duration WINDOW = Duration.ofSeconds(3);
    private static final Duration THREE_SLICES = Duration.ofMillis(4500);

    private final List<String> warmUp = new ArrayList<>();
    private final List<String> measured = new ArrayList<>();

    @Test
    void subjectsTakeTurnsToWarmUpAndThenToBeMeasured() {
        assumeTrue(Usage.isAvailable(), "CPU time comes from /proc");
        Pace pace = new Pace(0.9, Duration.ZERO, THREE_SLICES, Duration.ZERO, WINDOW, 2);
        Meter meter = new Meter(List::of, pace, new Recordings(Optional.empty(), List::of));

        List<Cost> costs = meter.measureInTurns("both", List.of(subject("a"), subject("b")));

        assertThat(warmUp).startsWith("a", "b", "a", "b", "a", "b");
        assertThat(measured).containsExactly("a", "b", "a", "b");
        assertThat(costs).extracting(Cost::name).containsExactly("a", "b");
        assertThat(costs).allSatisfy(cost -> assertThat(cost.repeats()).hasSize(2));
    }

    private Subject subject(String name) {
        return new Subject(name, name, List.of(Usage.GENERATOR), new Workload() {
            @Override
            public Outcome run(double rate, Duration time) {
                (time.equals(WINDOW) ? measured : warmUp).add(name);
                return new Outcome(1, 0);
            }

            @Override
            public void verify() {}
        });
    }
}
