package dev.tideline.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.bench.cpu.Cost;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FigureTest {
    @Test
    void aRatioByWindowIsTheMedianOfTheRoundsHoweverTheMachineDrifts() {
        Figure ratio = Figure.ratioByWindow("times", costOf(900.0, 300.0, 400.0), costOf(100.0, 100.0, 200.0));

        assertThat(ratio.value()).isEqualTo(3);
        assertThat(ratio.spread()).isEqualTo(new Figure.Spread(2, 9));
    }

    @Test
    void theMedianOfAnEvenNumberOfRoundsIsBetweenTheMiddleTwo() {
        Figure ratio = Figure.ratioByWindow("times", costOf(300.0, 400.0), costOf(100.0, 200.0));

        assertThat(ratio.value()).isEqualTo(2.5);
    }

    private static Cost costOf(Double... windows) {
        return new Cost("subject", 1, 0.9, 0, 0, true, List.of(), Map.of(), List.of(windows));
    }
}
