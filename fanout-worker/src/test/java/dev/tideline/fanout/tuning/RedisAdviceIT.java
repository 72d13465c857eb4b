package dev.tideline.fanout.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.fanout.testing.WorkerTest;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RedisAdviceIT extends WorkerTest {
    @Test
    void aRedisWithWrongSettingsGetsAWarningWithTheRightLines() {
        Map<String, String> right = service.redis().configGet("maxmemory-policy", "zset-max-listpack-entries");
        service.redis().configSet(Map.of("maxmemory-policy", "noeviction", "zset-max-listpack-entries", "128"));
        try {
            service.redis().replicaof("127.0.0.1", 0);
            service.redis().replicaofNoOne();

            await().untilAsserted(() -> assertThat(service.log())
                    .contains("redis.conf: zset-max-listpack-entries 503", "redis.conf: maxmemory-policy allkeys-lru"));
        } finally {
            service.redis().configSet(right);
            service.awaitRedis();
        }
    }
}
