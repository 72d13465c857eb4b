package dev.tideline.common.redis;

import static org.apiguardian.api.API.Status.INTERNAL;

import io.lettuce.core.SetArgs;
import io.lettuce.core.api.async.RedisAsyncCommands;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.apiguardian.api.API;

/**
 * A Redis command that has not been sent yet, with the key that decides which server gets it.
 *
 * @param key decides which server of a cluster gets it
 */
public record Command<T>(String key, Function<RedisAsyncCommands<String, byte[]>, CompletionStage<T>> send) {
    private static final Script SWAP = Script.load("redis/swap.lua");
    private static final Script CLAIM = Script.load("redis/claim.lua");

    /** Far more than any key of ours holds. */
    static final int MOST_BYTES = 8 << 20;

    /** Stands for "no key" where a value is read or compared. */
    public static byte[] nothing() {
        return new byte[0];
    }

    /** A key of another type or of an impossible size is deleted, and has {@link #nothing}. */
    public static Command<byte[]> get(String key) {
        return new Command<byte[]>(
                        key,
                        redis -> redis.getrange(key, 0, MOST_BYTES)
                                .thenCompose(value -> value.length > MOST_BYTES
                                        ? redis.unlink(key).thenApply(deleted -> nothing())
                                        : CompletableFuture.completedStage(value)))
                .clearingWrongType();
    }

    @API(status = INTERNAL)
    public static Command<Long> delete(String key) {
        return new Command<>(key, redis -> redis.del(key));
    }

    public static Command<String> set(String key, byte[] value, Duration life) {
        return new Command<>(key, redis -> redis.set(key, value, SetArgs.Builder.px(life)));
    }

    /** Sets a key that does not exist, or that would outlive this claim, and tells whether it did so. */
    public static Command<Boolean> claim(String key, byte[] value, Duration life) {
        return CLAIM.callForYesOrNo(key, List.of(value, Script.number(life.toMillis())));
    }

    /** Replaces or deletes a key's value only if it is still the expected one, and tells whether it did so. */
    public static Command<Boolean> swap(String key, byte[] expected, byte[] replacement, Duration life) {
        return SWAP.callForYesOrNo(key, List.of(expected, replacement, Script.number(life.toMillis())));
    }

    /** For a command with one key: if that is of another type, deletes it and tries once more. */
    @API(status = INTERNAL)
    public Command<T> clearingWrongType() {
        return new Command<>(
                key,
                redis -> send.apply(redis)
                        .toCompletableFuture()
                        .exceptionallyCompose(failure -> Refusals.isWrongType(failure)
                                ? redis.unlink(key).thenCompose(deleted -> send.apply(redis))
                                : CompletableFuture.failedFuture(failure)));
    }

    /** The function runs on the connection's own thread, so it must not wait. */
    @API(status = INTERNAL)
    public <R> Command<R> map(Function<T, R> ofReply) {
        return new Command<>(key, redis -> send.apply(redis).thenApply(ofReply));
    }
}
