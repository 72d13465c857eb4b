package dev.tideline.system.feed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.system.client.Page;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.Concurrently;
import dev.tideline.system.fixture.SystemTest;
import dev.tideline.system.fixture.Tideline;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What reads cost, counted at a second feed-service whose calls to Redis go through a tap. */
class CostsIT extends SystemTest {
    private static RedisTap tap;
    private static String replica;

    @BeforeAll
    static void addReplica() throws IOException {
        tap = new RedisTap(tideline.stack().port("redis"));
        replica = tideline.stack()
                .addReplica(Tideline.FEEDS, Map.of("TIDELINE_REDIS_URL", "redis://127.0.0.1:" + tap.port()));
        tideline.awaitRedis(replica);
    }

    @AfterAll
    static void removeReplica() throws IOException {
        tideline.stack().stop(replica);
        tap.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 20, 100})
    void aWarmPageTakesAFewCallsToRedisWhateverItsSizeAndNothingElse(int limit) {
        User star = tideline.signUp();
        pull(star);
        reader.follow(author, star).page();
        reader.post();
        author.post(limit);
        star.post(5);
        author.client()
                .send("POST", "/posts", Map.of("repost_of", tideline.signUp().post()))
                .expect(201);
        tideline.awaitIdle();
        User tapped = reader.onPort(tideline.stack().port(replica));
        List<Long> page = reader.page("limit=" + limit).ids();
        double calls = callsToServices();
        Runnable read = () ->
                assertThat(tapped.page("limit=" + limit).ids()).hasSize(limit).isEqualTo(page);

        String atFirst = String.join("; ", tap.commandsOf(read));
        String again = String.join("; ", tap.commandsOf(read));

        String viewer = "MGET viewer:\\w+; ";
        String own = "EVALSHA feed:%1$d by:%1$d; ".formatted(reader.id());
        String pulled = "EVALSHA by:%d; ".formatted(star.id());
        String posts = "MGET( post:\\d+){" + (limit + 1) + "}";
        String pointedTo = " post:\\d+( profile:\\d+)+";
        assertThat(atFirst).matches(viewer + own + pulled + posts + "; MGET" + pointedTo);
        assertThat(again).matches(own + viewer + "(" + pulled + ")?" + posts + pointedTo);
        assertThat(callsToServices()).isEqualTo(calls);
    }

    @Test
    void fiveHundredReadsOfAnExpiredPostThroughTwoReplicasReachPostgresAtMostTwice() {
        long post = author.post();
        tideline.awaitDelivered(post);
        List<User> throughEach = Stream.of(Tideline.FEEDS, replica)
                .map(part -> author.onPort(tideline.stack().port(part)))
                .toList();
        Concurrently.run(20, i -> throughEach.get(i % 2).page());
        double before = postLoads();
        tideline.redis().pexpire("post:" + post, 0);

        List<Page> pages = Concurrently.run(500, i -> throughEach.get(i % 2).page());

        assertThat(pages).allSatisfy(page -> assertThat(page.ids()).containsExactly(post));
        assertThat(postLoads() - before).isBetween(1.0, 2.0);
    }

    private static double callsToServices() {
        return tideline.internalCalls(replica);
    }

    private static double postLoads() {
        return Stream.of(Tideline.FEEDS, replica)
                .mapToDouble(part -> tideline.metric(part, "http_client_requests_seconds_count", "/internal/posts\""))
                .sum();
    }
}
