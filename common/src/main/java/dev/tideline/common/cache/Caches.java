package dev.tideline.common.cache;

import dev.tideline.common.background.Background;
import dev.tideline.common.redis.Redis;
import dev.tideline.common.redis.RedisConfiguration;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Import;
import org.springframework.stereotype.Component;

/** Makes a {@link Cache} for each kind of value, with the settings and the Redis that they all share. */
@Component
@EnableConfigurationProperties(CacheSettings.class)
@Import({RedisConfiguration.class, Background.class})
public final class Caches {

    private final Redis redis;
    private final CacheSettings settings;
    private final Background background;
    private final Clock clock;
    private final MeterRegistry meters;

    public Caches(Redis redis, CacheSettings settings, Background background, Clock clock, MeterRegistry meters) {
        this.redis = redis;
        this.settings = settings;
        this.background = background;
        this.clock = clock;
        this.meters = meters;
    }

    public Round round() {
        return new Round(redis.view());
    }

    public <K, V> Cache<K, V> of(Cached<K, V> kind) {
        return new Cache<>(kind, redis, settings, background, clock, meters);
    }
}
