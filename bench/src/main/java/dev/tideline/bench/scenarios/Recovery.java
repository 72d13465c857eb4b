package dev.tideline.bench.scenarios;

import dev.tideline.bench.load.Tally;
import dev.tideline.bench.report.Figure;
import dev.tideline.bench.report.Rung;
import java.time.Duration;

/**
 * Measures how long the system takes to recover under a load: until no later second has a refusal, or pages with a p99
 * over the limit. The load goes on until that has lasted a while.
 */
final class Recovery {
    private final Tally pages;
    private final Tally posts;
    private final int from;
    private final long longest;
    private final long lasting;
    private boolean hasLasted;

    /** @param from the second of the run from which the time is counted */
    Recovery(Tally pages, Tally posts, int from, Duration longest, Duration lasting) {
        this.pages = pages;
        this.posts = posts;
        this.from = from;
        this.longest = longest.toSeconds();
        this.lasting = lasting.toSeconds();
    }

    boolean goesOn(int second) {
        hasLasted |= pages.seconds() - calmFrom() > lasting;
        return !hasLasted && second <= from + longest + lasting;
    }

    /** How long a load must go on for a recovery at the last moment to be seen. */
    static Duration watchFor(Duration longest, Duration lasting) {
        return longest.plus(lasting).plusSeconds(1);
    }

    boolean hasCome() {
        return hasLasted;
    }

    /** In seconds. */
    Figure as(String label) {
        return hasLasted ? Figure.of(label, calmFrom() - from) : Figure.of(label + ", more than", (double) longest);
    }

    private int calmFrom() {
        return Math.max(from, Math.max(pages.calmFrom(Rung.LIMIT_MILLIS), posts.calmFrom(Double.POSITIVE_INFINITY)));
    }
}
