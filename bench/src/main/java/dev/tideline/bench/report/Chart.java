package dev.tideline.bench.report;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Latency against load, as SVG. It has no background, and its colours show on both light and dark ones. */
public final class Chart {
    private static final int LEFT = 70;
    private static final int RIGHT = 660;
    private static final int TOP = 44;
    private static final int BOTTOM = 330;
    private static final int DECADES = 4;
    private static final int MOST_TICKS = 8;
    private static final String GREY = "#777f89";
    private static final String BLUE = "#2f81f7";
    private static final String ORANGE = "#d9660d";

    private final List<Rung> rungs;
    private final int tick;
    private final int highestRate;
    private final StringBuilder svg = new StringBuilder();

    /** Of two rungs at one rate, the later is shown. */
    private Chart(List<Rung> ladder) {
        rungs = List.copyOf(ladder.stream()
                .collect(toMap(Rung::rate, rung -> rung, (first, second) -> second, TreeMap::new))
                .values());
        int last = rungs.get(rungs.size() - 1).rate();
        tick = IntStream.iterate(10, power -> 10 * power)
                .limit(6)
                .flatMap(power -> IntStream.of(power, 2 * power, 5 * power))
                .filter(step -> step * MOST_TICKS >= last)
                .findFirst()
                .orElseThrow();
        highestRate = (last + tick - 1) / tick * tick;
    }

    public static String of(List<Rung> ladder) {
        return new Chart(ladder).draw();
    }

    private String draw() {
        add("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 720 384' font-family='sans-serif' font-size='14'>");
        add("<title>Latency of a page against pages a second</title>");
        text(LEFT, 22, "start", GREY, "Latency of a page in milliseconds, beside the full write load");
        for (int decade = 0; decade <= DECADES; decade++) {
            double millis = Math.pow(10, decade);
            rule(millis, "stroke-opacity='0.3'");
            text(LEFT - 8, y(millis) + 5, "end", GREY, Tables.number(millis));
        }
        for (int rate = 0; rate <= highestRate; rate += tick) {
            text(x(rate), BOTTOM + 22, "middle", GREY, Tables.number(rate));
        }
        text((LEFT + RIGHT) / 2.0, BOTTOM + 46, "middle", GREY, "Pages a second");
        rule(Rung.LIMIT_MILLIS, "stroke-dasharray='6 4'");
        text(LEFT + 6, y(Rung.LIMIT_MILLIS) - 6, "start", GREY, "limit for p99: " + Tables.number(Rung.LIMIT_MILLIS));
        curve("p50", BLUE, Rung::p50, 14);
        curve("p99", ORANGE, Rung::p99, -4);
        add("</svg>");
        return svg.toString();
    }

    private void curve(String name, String colour, ToDoubleFunction<Rung> millis, int labelOffset) {
        String points = rungs.stream()
                .map(rung -> Math.round(x(rung.rate())) + "," + Math.round(y(millis.applyAsDouble(rung))))
                .collect(joining(" "));
        add("<polyline points='" + points + "' fill='none' stroke='" + colour + "' stroke-width='2'/>");
        for (Rung rung : rungs) {
            add(String.format(
                    Locale.ROOT,
                    "<circle cx='%.0f' cy='%.0f' r='3.5' fill='%s'/>",
                    x(rung.rate()),
                    y(millis.applyAsDouble(rung)),
                    colour));
        }
        Rung last = rungs.get(rungs.size() - 1);
        text(x(last.rate()) + 10, y(millis.applyAsDouble(last)) + labelOffset, "start", colour, name);
    }

    private void rule(double millis, String style) {
        add(String.format(Locale.ROOT, "<path d='M%d %.0fH%d' stroke='%s' %s/>", LEFT, y(millis), RIGHT, GREY, style));
    }

    private void text(double x, double y, String anchor, String colour, String words) {
        add(String.format(
                Locale.ROOT,
                "<text x='%.0f' y='%.0f' text-anchor='%s' fill='%s'>%s</text>",
                x,
                y,
                anchor,
                colour,
                words));
    }

    private void add(String element) {
        svg.append(element).append('\n');
    }

    private double x(int rate) {
        return LEFT + (double) (RIGHT - LEFT) * rate / highestRate;
    }

    private static double y(double millis) {
        return BOTTOM - (BOTTOM - TOP) * Math.min(DECADES, Math.log10(Math.max(1, millis))) / DECADES;
    }
}
