package dev.tideline.bench.scenarios;

import static dev.tideline.bench.report.Figure.Bound.AT_LEAST;

import dev.tideline.bench.load.Generator;
import dev.tideline.bench.load.Tally;
import dev.tideline.bench.report.Figure;
import java.time.Duration;
import java.util.Map;

/**
 * What the services can do while their code is still being compiled. They are all restarted, with Redis left as it is,
 * and serve the {@link Crowd} at half the highest read rate for two minutes. In the third minute the rate begins at the
 * highest, and is lowered until it holds.
 */
final class Restart {
    private static final Duration MINUTE = Duration.ofMinutes(1);
    private static final Duration RUNG = Duration.ofSeconds(10);
    private static final double STEP_DOWN = 0.75;

    private Restart() {}

    static void run(Stage stage) {
        int capacity = MixedLoad.highestRate(stage);
        Crowd crowd = stage.crowd();
        stage.stack.restartServices(Map.of());
        for (int minute = 1; minute <= 2; minute++) {
            Crowd.Flows flows =
                    crowd.flows(capacity / 2.0, MINUTE, Reads.CLOSE_SAMPLING).each(flow -> flow.endingAt(MINUTE));
            Tally pages = flows.pages().onManyConnections().tally();
            Generator.run(flows.all(), Reads.NO_HURRY, second -> true);
            String label = "After a start, minute %d at half the rate: ".formatted(minute);
            stage.results.add(Figure.of(label + "p99, ms", pages.millisAt(99)));
            stage.results.add(Figure.of(label + "requests refused", (double) flows.refusals()));
        }
        stage.results.add(Figure.of(
                        "After a start, minute 3: most pages a second with p99 under 200 ms",
                        highestWithinAMinute(stage, capacity))
                .mustBe(AT_LEAST, MixedLoad.DESIGN_RATE));
    }

    /** 0 if no rate has held by its end. */
    private static int highestWithinAMinute(Stage stage, int from) {
        long lastStart = System.nanoTime() + MINUTE.minus(RUNG).toNanos();
        for (int rate = from;
                rate > 0 && System.nanoTime() - lastStart < 0;
                rate = MixedLoad.rounded(rate * STEP_DOWN)) {
            if (MixedLoad.offer(stage, rate, RUNG).held()) {
                return rate;
            }
        }
        return 0;
    }
}
