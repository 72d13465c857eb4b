package dev.tideline.local.launcher;

import dev.tideline.local.stack.Part;
import dev.tideline.servers.process.StartException;
import java.io.UncheckedIOException;
import java.time.Duration;

/** Restarts a part that dies, and waits longer each time that it dies young. */
record Supervisor(Console console, Runnable afterRestart) {
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(15);
    private static final Duration HEALTHY_LIFE = Duration.ofSeconds(10);

    /** Returns when the part is retired. */
    void keepRunning(Part part) {
        Duration pause = Duration.ZERO;
        while (true) {
            long readyAt = System.nanoTime();
            int status = part.process().awaitExit();
            if (part.isRetired()) {
                return;
            }
            pause = pauseAfter(pause, Duration.ofNanos(System.nanoTime() - readyAt));
            console.progress("%s exited with status %d. Restarting it in %d s; its log is %s"
                    .formatted(part.name(), status, pause.toSeconds(), part.log()));
            try {
                Thread.sleep(pause.toMillis());
                restart(part);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return;
            }
        }
    }

    static Duration pauseAfter(Duration lastPause, Duration life) {
        if (lastPause.isZero() || life.compareTo(HEALTHY_LIFE) >= 0) {
            return FIRST_PAUSE;
        }
        Duration doubled = lastPause.multipliedBy(2);
        return doubled.compareTo(LONGEST_PAUSE) < 0 ? doubled : LONGEST_PAUSE;
    }

    private void restart(Part part) {
        try {
            part.start();
            afterRestart.run();
            console.progress(part.name() + " is ready again");
        } catch (StartException | UncheckedIOException e) {
            if (!part.isRetired()) {
                console.progress(String.valueOf(e.getMessage()));
            }
        }
    }
}
