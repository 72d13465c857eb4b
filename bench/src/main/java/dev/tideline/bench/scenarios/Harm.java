package dev.tideline.bench.scenarios;

import static dev.tideline.bench.report.Figure.Bound.AT_MOST;

import dev.tideline.bench.load.Outcomes;
import dev.tideline.bench.report.Figure;
import dev.tideline.bench.scenarios.OrdinaryLoad.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * What one {@link Neighbour} has done to the other users. Counts are sums over the rounds, and the rest are medians.
 */
final class Harm {
    private static final double MOST_TIMES_THE_P99 = 2;

    private record Round(Window alone, Window beside) {}

    private final String neighbour;
    private final List<Round> rounds = new ArrayList<>();

    Harm(String neighbour) {
        this.neighbour = neighbour;
    }

    void add(Window alone, Window beside) {
        rounds.add(new Round(alone, beside));
    }

    Stream<Window> windows() {
        return rounds.stream().flatMap(round -> Stream.of(round.alone(), round.beside()));
    }

    boolean isWithinTheAim() {
        return figures().stream().allMatch(Figure::meetsItsTarget);
    }

    List<Figure> figures() {
        Outcomes others = sum(Window::outcomes);
        Outcomes hers = sum(Window::hers);
        return List.of(
                count("others' refusals", others.refusals()).mustBe(AT_MOST, 0),
                count("others' errors", others.errors()).mustBe(AT_MOST, 0),
                median(
                        "p99 of their pages without her, ms",
                        round -> round.alone().pagesP99()),
                median("p99 of their pages, ms", round -> round.beside().pagesP99()),
                timesAlone("p99 of their pages", Window::pagesP99),
                timesAlone("p99 of their posts and profiles", Window::othersP99),
                count("her answers", hers.answers()),
                count("her refusals", hers.refusals()),
                count("her errors and closed connections", hers.errors()),
                count("her requests still open when she left", hers.pending()),
                median("cores without her", round -> round.alone().cpu().cores()),
                median("cores", round -> round.beside().cpu().cores()),
                median("queries for pages a second without her", round -> queriesASecond(round.alone())),
                median("queries for pages a second", round -> queriesASecond(round.beside())));
    }

    private static double queriesASecond(Window window) {
        return window.queries() / window.cpu().seconds();
    }

    private Outcomes sum(Function<Window, Outcomes> whose) {
        return rounds.stream().map(Round::beside).map(whose).reduce(Outcomes.NONE, Outcomes::plus);
    }

    private Figure timesAlone(String what, ToDoubleFunction<Window> p99) {
        return median(
                        what + ", times that without her",
                        round -> p99.applyAsDouble(round.beside()) / p99.applyAsDouble(round.alone()))
                .mustBe(AT_MOST, MOST_TIMES_THE_P99);
    }

    private Figure count(String what, long count) {
        return Figure.of(label(what), (double) count);
    }

    private Figure median(String what, ToDoubleFunction<Round> value) {
        return Figure.median(label(what), rounds.stream().mapToDouble(value));
    }

    private String label(String what) {
        return "Beside " + neighbour + ": " + what;
    }
}
