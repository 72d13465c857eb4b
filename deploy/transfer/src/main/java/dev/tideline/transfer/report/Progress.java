package dev.tideline.transfer.report;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.apiguardian.api.API;

/** How far one step has come, how fast it goes, and how long it will take. */
@API(status = INTERNAL)
public final class Progress {
    private final String step;
    private final Terminal terminal;
    private final Clock clock;
    private final Instant start;
    private long rows;

    public Progress(String step, Terminal terminal, Clock clock) {
        this.step = step;
        this.terminal = terminal;
        this.clock = clock;
        this.start = clock.instant();
    }

    /** For a step whose size is not known. */
    public void advance(long moreRows) {
        rows += moreRows;
        terminal.status(step + ": " + rowsAndRate());
    }

    /** The share is how much of the step is done, from 0 to 1. */
    public void advance(long moreRows, double share) {
        rows += moreRows;
        Duration left = Duration.ofMillis(Math.round(millis() * (1 - share) / Math.max(share, 1e-6)));
        terminal.status("%s: %s%%, %s, %s left".formatted(step, (int) (share * 100), rowsAndRate(), Words.span(left)));
    }

    public long rows() {
        return rows;
    }

    public void finish() {
        terminal.say(step + ": " + (millis() < 1000 ? Words.count(rows, "row") : rowsAndRate()));
    }

    private String rowsAndRate() {
        return Words.count(rows, "row") + ", " + Words.number(rows * 1000 / millis()) + " rows/s";
    }

    private long millis() {
        return Math.max(1, Duration.between(start, clock.instant()).toMillis());
    }
}
