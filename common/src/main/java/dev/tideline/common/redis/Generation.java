package dev.tideline.common.redis;

import dev.tideline.common.bytes.Checksums;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.SetArgs;
import io.lettuce.core.api.sync.RedisCommands;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A number that makes everything in Redis a miss when it is raised. It is part of the {@linkplain Session#mark mark}
 * that every timeline and cached value carries.
 *
 * <p>It is the same for all primaries, and only rises. Each primary has a copy under a key of its own. Every probe takes
 * a copy that is higher than this process's, and overwrites one that is lower, damaged or missing. So the number outlives
 * a flush, an eviction or a moved slot without changing, and a primary that was away gets it before it is read from.
 *
 * <p>Until it is first raised it is 0 and not stored, and marks are those of a release that has no generations.
 */
final class Generation {
    private static final Logger log = LoggerFactory.getLogger(Generation.class);
    private static final Duration LIFE = Duration.ofDays(30);

    private long highest;

    long highest() {
        return highest;
    }

    void raiseTo(long generation) {
        highest = Math.max(highest, generation);
    }

    /** Leaves the higher of the two numbers on both sides. {@code stored} is what {@link #read} has found. */
    void exchange(long stored, RedisCommands<String, byte[]> primary, String key) {
        raiseTo(stored);
        if (stored < highest) {
            write(primary, key);
        }
    }

    static long read(RedisCommands<String, byte[]> primary, String key) {
        try {
            return Optional.ofNullable(primary.get(key))
                    .flatMap(Checksums::verify)
                    .filter(bytes -> bytes.length == Long.BYTES)
                    .map(bytes -> ByteBuffer.wrap(bytes).getLong())
                    .orElse(0L);
        } catch (RedisCommandExecutionException movedOrNoString) {
            return 0;
        }
    }

    /** A primary that is full, or is handing the key's slot over, stays in use. The next probe tries again. */
    private void write(RedisCommands<String, byte[]> primary, String key) {
        byte[] number = ByteBuffer.allocate(Long.BYTES).putLong(highest).array();
        try {
            primary.set(key, Checksums.append(number), SetArgs.Builder.px(LIFE));
        } catch (RedisCommandExecutionException e) {
            log.debug("Redis did not take the generation: {}", e.getMessage());
        }
    }
}
