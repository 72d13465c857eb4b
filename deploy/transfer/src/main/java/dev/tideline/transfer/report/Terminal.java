package dev.tideline.transfer.report;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.io.PrintWriter;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import org.apiguardian.api.API;

/**
 * Results go to standard output, and all else to standard error. On a screen the status is one line that is drawn over
 * and over. In a log it is a new line every few seconds.
 */
@API(status = INTERNAL)
public final class Terminal {
    private static final String ERASE_LINE = "\r\033[K";
    private static final Duration BETWEEN_DRAWINGS = Duration.ofMillis(200);
    private static final Duration BETWEEN_LOG_LINES = Duration.ofSeconds(5);
    private static final int MOST_WARNINGS = 100;

    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean isScreen;
    private final Clock clock;
    private final Set<String> warnings = new HashSet<>();
    private Instant lastStatus;
    private boolean showsStatus;

    public Terminal(PrintWriter out, PrintWriter err, boolean isScreen, Clock clock) {
        this.out = out;
        this.err = err;
        this.isScreen = isScreen;
        this.clock = clock;
        this.lastStatus = clock.instant();
    }

    public synchronized void result(String line) {
        print(out, line);
    }

    public synchronized void say(String line) {
        print(err, line);
    }

    /** Says each warning once, however often it is given. */
    public synchronized void warn(String warning) {
        if (warnings.size() < MOST_WARNINGS && warnings.add(warning)) {
            say("Warning: " + warning);
            if (warnings.size() == MOST_WARNINGS) {
                say("Further warnings are not shown.");
            }
        }
    }

    public synchronized int warnings() {
        return warnings.size();
    }

    /** May be called often: it shows only as many as a person can read. */
    public synchronized void status(String line) {
        Instant now = clock.instant();
        if (now.isBefore(lastStatus.plus(isScreen ? BETWEEN_DRAWINGS : BETWEEN_LOG_LINES))) {
            return;
        }
        lastStatus = now;
        if (isScreen) {
            err.print(ERASE_LINE + line);
            err.flush();
            showsStatus = true;
        } else {
            say(line);
        }
    }

    private void print(PrintWriter stream, String line) {
        if (showsStatus) {
            err.print(ERASE_LINE);
            err.flush();
            showsStatus = false;
        }
        stream.println(Words.printable(line));
        stream.flush();
    }
}
