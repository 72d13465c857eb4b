package dev.tideline.system.checker;

import dev.tideline.system.fixture.Tideline;
import dev.tideline.testservers.RedisProxy;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/**
 * One more feed-service, which takes half of a checker's reads. Each replica has a near cache of its own, and must show
 * a change in the next read, wherever the last one went. This one hears of invalidations as late as Redis may send them.
 */
final class SecondReplica implements AutoCloseable {

    private final Tideline tideline;
    private final RedisProxy proxy;
    private final String name;

    SecondReplica(Tideline tideline) {
        this.tideline = tideline;
        this.proxy = new RedisProxy(tideline.stack().redisUrl());
        Map<String, String> settings = new HashMap<>(FeedChecker.TINY);
        settings.put("TIDELINE_REDIS_URL", proxy.url());
        this.name = tideline.stack().addReplica(Tideline.FEEDS, settings);
        tideline.awaitRedis(name);
    }

    Requests requests() {
        return Requests.alsoReadingAt(tideline.stack().port(name));
    }

    double nearCacheHits() {
        return tideline.metric(name, "tideline_cache_near_hits_total", "\"posts\"");
    }

    @Override
    public void close() throws IOException {
        tideline.stack().stop(name);
        proxy.close();
    }
}
