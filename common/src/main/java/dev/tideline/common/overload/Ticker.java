package dev.tideline.common.overload;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * Regularly has the {@link UserLines} and the {@link Watchdog} look at their deadlines. It has a thread of its own,
 * because Spring's scheduler may be busy with jobs that wait for a server, and stops before the last requests are
 * answered.
 */
final class Ticker implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Ticker.class);
    private static final long PERIOD_MILLIS = 25;

    /** While no user has a request or a debt. A client counts as stalled only after twice this. */
    private static final long QUIET_PERIOD_MILLIS = 250;

    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("admission-"));

    private final UserLines lines;
    private final Watchdog watchdog;

    Ticker(UserLines lines, Watchdog watchdog) {
        this.lines = lines;
        this.watchdog = watchdog;
        thread.execute(this::tick);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A tick reports its own failure.
    private void tick() {
        try {
            watchdog.tick(System.nanoTime());
            lines.tick();
        } catch (RuntimeException e) {
            log.error("Could not look after the waiting requests", e);
        } finally {
            thread.schedule(this::tick, lines.areEmpty() ? QUIET_PERIOD_MILLIS : PERIOD_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
