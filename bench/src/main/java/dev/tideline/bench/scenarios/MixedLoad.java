package dev.tideline.bench.scenarios;

import static dev.tideline.bench.report.Figure.Bound.AT_LEAST;

import dev.tideline.bench.BenchException;
import dev.tideline.bench.Progress;
import dev.tideline.bench.load.Flow;
import dev.tideline.bench.load.Generator;
import dev.tideline.bench.load.Tally;
import dev.tideline.bench.report.Figure;
import dev.tideline.bench.report.Rung;
import dev.tideline.bench.stack.BenchStack;
import java.time.Duration;
import java.util.stream.IntStream;

/**
 * The highest rate of the {@link Crowd}'s pages that holds beside the design's write load. The rate climbs until it
 * fails twice in a row, the gap is halved twice, and the best rate counts once it has held for longer. A rate
 * at which any request is refused has not held.
 */
final class MixedLoad {
    private static final String RESULT = "Mixed load: most pages a second with p99 under 200 ms";
    private static final int FIRST_RATE = 500;
    static final int DESIGN_RATE = 6_000;
    private static final int ROUND = 50;
    private static final int HALVINGS = 2;
    private static final double STEP_DOWN = 0.9;

    /** From the end of the load until the watermark has passed it, which on an idle system takes up to a second. */
    private static final Duration LONGEST_BACKLOG = Duration.ofSeconds(2);

    private static final double SLOWEST_POST_MILLIS = 1_000;

    private final Stage stage;

    private MixedLoad(Stage stage) {
        this.stage = stage;
    }

    /** As the options give it, or else as this run has found it, now if not before. */
    static int highestRate(Stage stage) {
        if (stage.timing.readRate().isPresent()) {
            return stage.timing.readRate().getAsInt();
        }
        if (stage.results.valueOf(RESULT).isEmpty()) {
            run(stage);
        }
        return stage.results
                .valueOf(RESULT)
                .filter(rate -> rate > 0)
                .orElseThrow(() -> new BenchException("No read rate has held. Give one with --rate."))
                .intValue();
    }

    static void run(Stage stage) {
        MixedLoad load = new MixedLoad(stage);
        int highest = load.confirm(load.climb());
        stage.results.add(Figure.of(RESULT, highest).mustBe(AT_LEAST, DESIGN_RATE));
        stage.results.add(Figure.of(
                "Mixed load: share of later pages", stage.crowd().pages.shareOfLaterPages()));
    }

    private int climb() {
        int held = 0;
        int failed = FIRST_RATE;
        while (holdsInTwoTries(failed)) {
            held = failed;
            failed += failed < 1_000 ? FIRST_RATE : failed < DESIGN_RATE ? 1_000 : rounded(failed / 3.0);
        }
        for (int halving = 0; halving < HALVINGS; halving++) {
            int between = rounded((held + failed) / 2.0);
            if (holds(between, stage.timing.rung())) {
                held = between;
            } else {
                failed = between;
            }
        }
        return held;
    }

    private boolean holdsInTwoTries(int rate) {
        return IntStream.range(0, 2).anyMatch(attempt -> holds(rate, stage.timing.rung()));
    }

    private int confirm(int best) {
        for (int rate = best; rate > 0; rate = rounded(rate * STEP_DOWN)) {
            int trying = rate;
            if (stage.recordings.during(
                    "mixed load", BenchStack.PRODUCT, () -> holds(trying, stage.timing.sustained()))) {
                return rate;
            }
        }
        return 0;
    }

    private boolean holds(int rate, Duration time) {
        Rung rung = offer(stage, rate, time);
        stage.results.ladder().add(rung);
        return rung.held();
    }

    /** Runs the crowd at one rate, and returns when all its posts are delivered and its pages checked. */
    static Rung offer(Stage stage, int rate, Duration time) {
        Crowd crowd = stage.crowd();
        Crowd.Flows flows = crowd.flows(rate, time, Reads.USUAL_SAMPLING);
        Flow pages = flows.pages();
        Flow posts = flows.posts();
        Generator.run(flows.all(), Reads.PATIENCE, second -> true);
        long end = System.nanoTime();
        stage.awaitWatermark();
        boolean keptUp = System.nanoTime() - end < LONGEST_BACKLOG.toNanos()
                && pages.tally().unsent() + posts.tally().unsent() == 0
                && posts.tally().millisAt(99) < SLOWEST_POST_MILLIS;
        crowd.settleAndCheck();

        Tally tally = pages.tally();
        double p99 = tally.millisAt(99);
        long refusals = flows.refusals();
        boolean held = keptUp && p99 < Rung.LIMIT_MILLIS && refusals == 0;
        Progress.say("Mixed load, %,d pages a second: p99 %.0f ms, %,d refused%s"
                .formatted(rate, p99, refusals, keptUp ? "" : ", falls behind"));
        return new Rung(rate, time.toSeconds(), tally.millisAt(50), p99, tally.millisAt(100), refusals, held);
    }

    static int rounded(double rate) {
        return ((int) (rate / ROUND)) * ROUND;
    }
}
