package dev.tideline.common.redis;

/** Redis is away, too slow or has refused. The command may or may not have taken effect. */
public final class RedisUnavailableException extends RuntimeException {

    RedisUnavailableException(String reason) {
        super("Redis is unavailable: " + reason, null, false, false);
    }
}
