package dev.tideline.common.redis;

/**
 * A stretch of one connection's life in which it has missed no invalidation. It ends when the connection is lost, when
 * the server is flushed, and when keys move between the servers of a cluster.
 */
final class Epoch {

    private volatile boolean hasEnded;

    void end() {
        hasEnded = true;
    }

    boolean hasEnded() {
        return hasEnded;
    }
}
