package dev.tideline.common.redis;

import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.SetArgs;
import io.lettuce.core.api.async.RedisAsyncCommands;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/**
 * A command that has not been sent yet.
 *
 * @param key decides which server of a cluster gets it
 */
public record Command<T>(String key, Function<RedisAsyncCommands<String, byte[]>, CompletionStage<T>> send) {
    private static final Script SWAP = Script.load("redis/swap.lua");

    /** Stands for "no key" where a value is read or compared. */
    public static byte[] nothing() {
        return new byte[0];
    }

    public static Command<byte[]> get(String key) {
        return new Command<>(key, redis -> redis.get(key).thenApply(value -> value == null ? nothing() : value));
    }

    public static Command<String> set(String key, byte[] value, Duration life) {
        return new Command<>(key, redis -> redis.set(key, value, SetArgs.Builder.px(life)));
    }

    /** Sets a key that does not exist, and tells whether it did so. */
    public static Command<Boolean> claim(String key, byte[] value, Duration life) {
        return new Command<>(
                key,
                redis -> redis.set(key, value, SetArgs.Builder.nx().px(life)).thenApply(Objects::nonNull));
    }

    /** Replaces or deletes a key's value only if it is still the expected one, and tells whether it did so. */
    public static Command<Boolean> swap(String key, byte[] expected, byte[] replacement, Duration life) {
        return SWAP.call(
                ScriptOutputType.BOOLEAN, List.of(key), List.of(expected, replacement, Script.number(life.toMillis())));
    }
}
