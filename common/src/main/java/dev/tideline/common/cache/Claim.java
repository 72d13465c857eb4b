package dev.tideline.common.cache;

import dev.tideline.common.redis.Command;
import dev.tideline.common.redis.Script;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/**
 * A loader's right to store what it reads from Postgres in a cache key. It lasts for as long as the key holds the bytes
 * that it held when the load began.
 *
 * @param mark that of the server which has the key
 * @param isLease whether the bytes are a lease, and not a value that is being refreshed
 */
@SuppressWarnings("ArrayRecordComponent") // Only Redis compares the bytes.
record Claim(String key, int mark, byte[] bytes, boolean isLease) {

    private static final Script LEASE = Script.load("cache/lease.lua");

    /** This much of an entry has its token, and so tells it from any other. A bad value may be of any size. */
    private static final int TELLING_BYTES = 32;

    /** Puts this lease in place of the bytes that a read has found, and tells whether it did so. */
    Command<Boolean> take(byte[] found, boolean looksLeased, Duration life) {
        return LEASE.callForYesOrNo(
                key,
                List.of(
                        bytes,
                        Script.number(life.toMillis()),
                        Arrays.copyOf(found, Math.min(found.length, TELLING_BYTES)),
                        Script.number(TELLING_BYTES - 1),
                        Script.number(looksLeased ? 1 : 0)));
    }

    Command<Boolean> renew(Duration life) {
        return store(bytes, life);
    }

    Command<Boolean> release() {
        return store(Command.nothing(), Duration.ZERO);
    }

    Command<Boolean> store(byte[] entry, Duration life) {
        return Command.swap(key, bytes, entry, life);
    }
}
