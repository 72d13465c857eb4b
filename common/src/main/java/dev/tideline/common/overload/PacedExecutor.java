package dev.tideline.common.overload;

import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;

/**
 * Starts requests on virtual threads, and pauses when many have not begun to run.
 *
 * <p>The JDK's scheduler has a queue for each thread that wakes virtual threads, and stays with a queue until it is
 * empty. In an overload, that of the new requests never is, so those that have a turn and a reply from Redis would not
 * run again until the overload was over. Letting the queue run empty now and then gives them their share.
 */
final class PacedExecutor implements Executor {
    private final Executor threads;
    private final int mostQueued;
    private final Semaphore room;

    PacedExecutor(Executor threads, int mostQueued) {
        this.threads = threads;
        this.mostQueued = mostQueued;
        this.room = new Semaphore(mostQueued);
    }

    @Override
    public void execute(Runnable request) {
        if (!room.tryAcquire()) {
            room.acquireUninterruptibly(mostQueued);
            room.release(mostQueued - 1);
        }
        boolean isQueued = false;
        try {
            threads.execute(() -> {
                room.release();
                request.run();
            });
            isQueued = true;
        } finally {
            if (!isQueued) {
                room.release();
            }
        }
    }
}
