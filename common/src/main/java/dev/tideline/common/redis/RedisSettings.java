package dev.tideline.common.redis;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * Where Redis is.
 *
 * @param url as Lettuce reads it, such as {@code rediss://:password@host:6379}
 * @param timeout how long a call may take before Postgres is asked instead
 */
@ConfigurationProperties("tideline.redis")
public record RedisSettings(
        @DefaultValue("redis://localhost:6379") String url,
        @DefaultValue("500ms") Duration timeout) {

    public RedisSettings {
        Assert.isTrue(timeout.toMillis() > 0, "TIDELINE_REDIS_TIMEOUT must be positive");
    }
}
