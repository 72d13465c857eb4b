package dev.tideline.common.redis;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.apiguardian.api.API;

/**
 * Renews the expiry of short-lived keys, such as a lease, while their holder works. So a holder that is slow keeps
 * them, and one that has died soon loses them. One that hangs loses them too, after ten times their time to live.
 */
@API(status = INTERNAL)
public final class Heartbeat {

    private static final int BEATS_A_LIFE = 3;
    private static final int MOST_LIVES = 10;

    private final Session session;
    private final List<Command<Boolean>> renewals;
    private final Executor later;
    private volatile boolean isStopped;

    private Heartbeat(Session session, List<Command<Boolean>> renewals, Duration life) {
        this.session = session;
        this.renewals = renewals;
        this.later = CompletableFuture.delayedExecutor(
                life.dividedBy(BEATS_A_LIFE).toMillis(), TimeUnit.MILLISECONDS, Runnable::run);
    }

    /**
     * Sends nothing for work that ends within a third of a life.
     *
     * @param renewals each gives a key a new life, but only if it is still the holder's
     */
    public static Heartbeat start(Session session, List<Command<Boolean>> renewals, Duration life) {
        Heartbeat heartbeat = new Heartbeat(session, renewals, life);
        heartbeat.schedule(BEATS_A_LIFE * (MOST_LIVES - 1));
        return heartbeat;
    }

    private void schedule(int beatsLeft) {
        later.execute(() -> {
            if (!isStopped && beatsLeft > 0) {
                renewals.forEach(session::sendAndForget);
                schedule(beatsLeft - 1);
            }
        });
    }

    public void stop() {
        isStopped = true;
    }
}
