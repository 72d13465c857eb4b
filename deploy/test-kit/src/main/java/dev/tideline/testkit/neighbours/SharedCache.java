package dev.tideline.testkit.neighbours;

import static org.apiguardian.api.API.Status.INTERNAL;
import static org.awaitility.Awaitility.await;

import dev.tideline.common.events.Event;
import dev.tideline.common.lookups.Invalidations;
import dev.tideline.common.redis.Redis;
import dev.tideline.common.redis.RedisSettings;
import dev.tideline.common.redis.RedisUnavailableException;
import dev.tideline.testservers.TestServers;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import org.apiguardian.api.API;

/** The neighbours' own connection to Redis. Like the real services, they delete there what a change has made stale. */
@API(status = INTERNAL)
public final class SharedCache {
    private final String url = TestServers.newRedis();
    private final Invalidations invalidations = new Invalidations(new Redis(
            new RedisSettings(List.of(url), Duration.ofSeconds(10), Duration.ZERO, null), new SimpleMeterRegistry()));

    public String url() {
        return url;
    }

    void invalidate(Event.Invalidation... changes) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .ignoreException(RedisUnavailableException.class)
                .untilAsserted(() -> invalidations.apply(List.of(changes)));
    }
}
