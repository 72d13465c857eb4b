package dev.tideline.system.feed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.system.client.Page;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.Concurrently;
import dev.tideline.system.fixture.SystemTest;
import dev.tideline.system.fixture.Tideline;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What reads cost Postgres, with two replicas of feed-service. */
class CostsIT extends SystemTest {
    private static String replica;

    @BeforeAll
    static void addReplica() {
        replica = tideline.stack().addReplica(Tideline.FEEDS, Map.of());
        tideline.awaitRedis(replica);
    }

    @AfterAll
    static void removeReplica() {
        tideline.stack().stop(replica);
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

    private static double postLoads() {
        return Stream.of(Tideline.FEEDS, replica)
                .mapToDouble(part -> tideline.metric(part, "http_client_requests_seconds_count", "/internal/posts\""))
                .sum();
    }
}
