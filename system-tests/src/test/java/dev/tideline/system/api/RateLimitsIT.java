package dev.tideline.system.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.system.client.Client;
import dev.tideline.system.client.Reply;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.Concurrently;
import dev.tideline.system.fixture.SystemTest;
import dev.tideline.system.fixture.Tideline;
import dev.tideline.system.stack.TestStack;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Two more follow-services, since that one takes both reads and writes, with limits that hardly recover. */
class RateLimitsIT extends SystemTest {
    private static final int READS = 20;
    private static final int WRITES = 5;

    private static List<String> replicas;

    @BeforeAll
    static void addReplicas() {
        Map<String, String> limits = Map.of(
                "FEED_RATE_LIMITS_READS",
                Integer.toString(READS),
                "FEED_RATE_LIMITS_WRITES",
                Integer.toString(WRITES),
                "FEED_RATE_LIMITS_PERIOD",
                "20h");
        replicas = Concurrently.run(2, i -> tideline.stack().addReplica(Tideline.FOLLOWS, limits));
        replicas.forEach(tideline::awaitRedis);
    }

    @AfterAll
    static void removeReplicas() {
        replicas.forEach(tideline.stack()::stop);
    }

    @Test
    void readsAndWritesHaveTheirOwnLimitForEachUserAndARefusalSaysHowLongToWait() {
        Client limited = at(0, reader);

        assertThat(admitted(() -> limited.send("PUT", "/mutes/" + author.id()))).isBetween(WRITES - 1L, (long) WRITES);
        Reply refusal = limited.send("PUT", "/follows/" + author.id()).expectProblem(429, "rate_limited");

        assertThat(refusal.headers().firstValueAsLong("Retry-After").orElseThrow())
                .isBetween(1L, Duration.ofHours(20).toSeconds() / WRITES);
        assertThat(limited.get("/users/me").expect(200).json().get("following").intValue())
                .isZero();
        at(0, author).send("PUT", "/mutes/" + reader.id()).expect(204);
    }

    @Test
    void aServerKeyHasNoLimitAndSpendsNoneOfHers() {
        Client backend = tideline.admin()
                .actingFor(reader.handle())
                .onPort(tideline.stack().port(replicas.get(0)));

        IntStream.range(0, 2 * READS).forEach(i -> backend.get("/users/me").expect(200));

        assertThat(admitted(() -> at(0, reader).get("/users/me"))).isEqualTo(READS);
    }

    @Test
    void whatAUserSpendsAtOneReplicaCountsAtTheOther() {
        assertThat(admitted(() -> at(0, reader).get("/users/me"))).isEqualTo(READS);
        awaitDebt(reader, Duration.ofHours(19).plusMinutes(30));

        at(1, reader).get("/users/me").expect(200);
        awaitDebt(reader, Duration.ofHours(20));
        at(1, author).get("/users/me").expect(200);
        awaitDebt(author, Duration.ofMinutes(30)); // A later report, so the replica has had the answer to that one.

        at(1, reader).get("/users/me").expectProblem(429, "rate_limited");
    }

    @Test
    void withoutRedisRequestsGoOnAndEachReplicaStillLimits() {
        tideline.during(
                TestStack::freeze,
                "redis",
                () -> assertThat(admitted(() -> at(0, reader).get("/users/me"))).isEqualTo(READS));
        replicas.forEach(tideline::awaitRedis);
    }

    private static void awaitDebt(User user, Duration above) {
        String key = "reads:" + tideline.people().text("select identity from users where id = ?", user.id());
        await().until(() -> tideline.redis().ttl(key) > above.toSeconds());
    }

    private static long admitted(Supplier<Reply> request) {
        List<Integer> statuses =
                Stream.generate(request).limit(2 * READS).map(Reply::status).toList();
        assertThat(statuses).contains(429).allMatch(status -> status < 300 || status == 429);
        return statuses.stream().filter(status -> status != 429).count();
    }

    private static Client at(int replica, User user) {
        return user.client().onPort(tideline.stack().port(replicas.get(replica)));
    }
}
