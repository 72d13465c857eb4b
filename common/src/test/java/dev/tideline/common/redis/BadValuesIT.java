package dev.tideline.common.redis;

import static dev.tideline.common.testing.TestRedis.RAW;
import static dev.tideline.common.testing.TestRedis.REDIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.common.testing.BadValue;
import dev.tideline.testservers.RedisProxy;
import dev.tideline.testservers.TestServers;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The commands behind the small keys: turns, requests to deepen, and the warm-up's progress. */
class BadValuesIT {
    private static final String KEY = "small";
    private static final byte[] OURS = {1};
    private static final Duration LIFE = Duration.ofMinutes(1);

    private final Session session = REDIS.session();

    @ParameterizedTest
    @EnumSource
    void aBadValueHoldsNoClaim(BadValue bad) {
        bad.putAt(KEY);

        assertThat(session.call(Command.claim(KEY, OURS, LIFE))).isTrue();
        assertThat(session.call(Command.claim(KEY, OURS, LIFE))).isFalse();
    }

    @ParameterizedTest
    @EnumSource
    void whatAGetFindsIsSmallAndCanBeSwapped(BadValue bad) {
        bad.putAt(KEY);

        byte[] found = session.call(Command.get(KEY));

        assertThat(found.length).isLessThanOrEqualTo(1_000);
        assertThat(session.call(Command.swap(KEY, found, OURS, LIFE))).isTrue();
        assertThat(session.call(Command.get(KEY))).isEqualTo(OURS);
    }

    @Test
    void aHugeValueThatDoesNotArriveInTimeIsDeleted() throws IOException {
        BadValue.HUGE.putAt(KEY);
        RAW.set("neighbour", "stays");
        try (RedisProxy slow = new RedisProxy(TestServers.redisUrl());
                Redis redis = new Redis(
                        new RedisSettings(List.of(slow.url()), Duration.ofSeconds(1), Duration.ZERO, null),
                        new SimpleMeterRegistry())) {
            await().until(() -> redis.session().isWhole());
            RedisView view = redis.view();
            slow.holdReplies();

            assertThat(view.getAll(List.of(KEY, "neighbour"))).isEmpty();

            await().until(() -> RAW.exists(KEY) == 0);
            assertThat(RAW.get("neighbour")).isEqualTo("stays");
        }
    }
}
