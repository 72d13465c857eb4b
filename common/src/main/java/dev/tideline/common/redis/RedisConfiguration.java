package dev.tideline.common.redis;

import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Connects a service to Redis. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(RedisSettings.class)
@Import(Redis.class)
public class RedisConfiguration {
    /** Never down: without Redis the answers are the same, only slower. */
    @Bean
    HealthIndicator redisHealthIndicator(Redis redis) {
        return () ->
                Health.status(redis.session().isWhole() ? "UP" : "DEGRADED").build();
    }

    /** Part of readiness, so that a rollout onto a Redis that can never be used stops at its first process. */
    @Bean
    HealthIndicator redisSetupHealthIndicator(Redis redis) {
        return () -> (redis.isUnusable() ? Health.down() : Health.up()).build();
    }
}
