package dev.tideline.bench;

import java.lang.management.ManagementFactory;
import java.time.Duration;

/** Tells on standard error how far a long step has come. Standard output is left to the results. */
public final class Progress {
    private static final Duration BETWEEN_LINES = Duration.ofSeconds(3);
    private static final int BAR = 20;

    private final String step;
    private final long total;
    private long done;
    private long shownAt = System.nanoTime();

    public Progress(String step, long total) {
        this.step = step;
        this.total = total;
    }

    public static void say(String news) {
        Duration running =
                Duration.ofMillis(ManagementFactory.getRuntimeMXBean().getUptime());
        System.err.printf("%2d:%02d  %s%n", running.toMinutes(), running.toSecondsPart(), news);
    }

    public synchronized void advance(long more) {
        done += more;
        if (done == total || System.nanoTime() - shownAt > BETWEEN_LINES.toNanos()) {
            int filled = (int) (BAR * done / total);
            say("[%s%s] %,d of %,d %s".formatted("#".repeat(filled), ".".repeat(BAR - filled), done, total, step));
            shownAt = System.nanoTime();
        }
    }
}
