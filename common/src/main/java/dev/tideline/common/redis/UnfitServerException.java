package dev.tideline.common.redis;

import io.lettuce.core.RedisException;

/** A Redis server works, but lacks something that Tideline cannot do without. */
final class UnfitServerException extends RedisException {
    UnfitServerException(String message) {
        super(message);
    }
}
