package dev.tideline.common.redis;

import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import java.util.concurrent.CompletableFuture;

/**
 * Proves that the {@link NearCache} has had all of one server's invalidations, for requests that have nothing to read
 * there. It sends an empty read, one at a time. Each read serves all the requests that arrived before it was sent, so a
 * primary's load does not grow with that of the whole cluster.
 */
final class SharedBarrier {

    private final Connection connection;
    private final String unusedKey;
    private CompletableFuture<Boolean> latest = CompletableFuture.completedFuture(true);
    private volatile boolean isLatestSent = true;

    /** @param unusedKey one that belongs on this server, so that it refuses the read when it is no longer a primary */
    SharedBarrier(Connection connection, String unusedKey) {
        this.connection = connection;
        this.unusedKey = unusedKey;
    }

    /** Tells whether a read that is sent no earlier than now was answered. Only a primary answers {@code ASK}. */
    synchronized CompletableFuture<Boolean> next() {
        if (isLatestSent) {
            isLatestSent = false;
            latest = latest.thenCompose(earlier -> send());
        }
        return latest;
    }

    private CompletableFuture<Boolean> send() {
        isLatestSent = true;
        var nothing =
                new CommandArgs<>(Connection.CODEC).addKey(unusedKey).add(0).add(0);
        return connection
                .read(CommandType.ZRANGE, nothing, (epoch, members) -> true)
                .exceptionally(Refusals::isAsk);
    }
}
