package dev.tideline.common.redis;

import io.lettuce.core.RedisException;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.SetArgs;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/** Calls to one life of one Redis server. Each method is one round trip, or throws RedisUnavailableException. */
public final class Session {

    /** Sends a command without waiting for its reply. */
    public interface Command<T> extends Function<RedisClusterAsyncCommands<byte[], byte[]>, CompletionStage<T>> {}

    /** Stands for "no key" in {@link #swap}. */
    public static byte[] nothing() {
        return new byte[0];
    }

    private static final Script SWAP = Script.load("redis/swap.lua");

    private final RedisClusterAsyncCommands<byte[], byte[]> commands;
    private final int mark;
    private final Counter failures;

    Session(RedisClusterAsyncCommands<byte[], byte[]> commands, int mark, Counter failures) {
        this.commands = commands;
        this.mark = mark;
        this.failures = failures;
    }

    /**
     * The start of the server's replication ID, which changes when it restarts or a replica takes over. Whatever was
     * stored under another mark may have missed writes, and must be treated as absent.
     */
    public int mark() {
        return mark;
    }

    public <T> T call(Command<T> command) {
        return pipeline(List.of(command)).get(0);
    }

    /** Sends all the commands before it waits for the first reply. */
    public <T> List<T> pipeline(List<? extends Command<T>> batch) {
        try {
            List<CompletableFuture<T>> replies = batch.stream()
                    .map(command -> command.apply(commands).toCompletableFuture())
                    .toList();
            return replies.stream().map(CompletableFuture::join).toList();
        } catch (CompletionException | CancellationException | RedisException e) {
            failures.increment();
            throw new RedisUnavailableException(e.toString());
        }
    }

    /** Sets a key that does not exist, and tells whether it did so. */
    public static Command<Boolean> claim(byte[] key, byte[] value, Duration life) {
        return redis -> redis.set(key, value, SetArgs.Builder.nx().px(life)).thenApply(Objects::nonNull);
    }

    /** Replaces or deletes a key's value only if it is still the expected one, and tells whether it did so. */
    public static Command<Boolean> swap(byte[] key, byte[] expected, byte[] replacement, Duration life) {
        return SWAP.call(
                ScriptOutputType.BOOLEAN, List.of(key), List.of(expected, replacement, Script.number(life.toMillis())));
    }
}
