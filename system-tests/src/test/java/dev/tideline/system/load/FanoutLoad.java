package dev.tideline.system.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.system.client.User;
import dev.tideline.system.fixture.Concurrently;
import dev.tideline.system.fixture.Tideline;
import dev.tideline.system.fixture.Topics;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** Twenty authors with the same 99,000 active followers post at once: {@code system-tests/run FanoutLoad}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FanoutLoad {
    private static final int AUTHORS = 20;
    private static final int FOLLOWERS = 99_000;
    private static final long FIRST_ID = 1_000_000_000_000_000_000L;
    private static final int ROUNDS = Integer.getInteger("load.rounds", 3);
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    @AutoClose
    private final Tideline tideline = new Tideline(Map.of(
            "_JAVA_OPTIONS",
            "-Xmx512m",
            "FEED_RATE_LIMITS_ENABLED",
            "false",
            "FEED_BURST_POSTS",
            "0",
            "FEED_FIRST_FILL",
            "500"));

    private final List<User> authors =
            Stream.generate(tideline::signUp).limit(AUTHORS).toList();
    private final List<User> ordinaryAuthors =
            Stream.generate(tideline::signUp).limit(10).toList();
    private final User ordinaryReader = tideline.signUp().follow(ordinaryAuthors.toArray(User[]::new));
    private final User witness = tideline.signUp().follow(authors.toArray(User[]::new));
    private final Crowd crowd = new Crowd(tideline, FIRST_ID, FOLLOWERS - 1);

    @BeforeAll
    void fillFeeds() {
        authors.forEach(author -> author.post(26));
        tideline.awaitIdle();
        witness.page();
        assertThat(tideline.cachedIds(witness)).isEqualTo(500);
        authors.forEach(crowd::follow);
        crowd.copyFeedOf(witness);
        Crowd small = new Crowd(tideline, 2 * FIRST_ID, OrdinaryPosts.FOLLOWERS - 1);
        ordinaryAuthors.forEach(small::follow);
        small.copyFeedOf(witness);
        tideline.people().run("vacuum analyze");
        tideline.redis().configSet("save", "");
        ordinaryReader.page();
        System.out.printf("A full feed takes %d bytes%n", tideline.redis().memoryUsage("feed:" + witness.id()));
    }

    @Test
    @Order(1)
    void withOneWorker() {
        for (int round = 1; round <= ROUNDS; round++) {
            measure("round " + round, () -> {});
        }
    }

    @Test
    @Order(2)
    void whileAWorkerIsAddedAndAnotherKilled() {
        measure("a worker added, then the first killed", () -> {
            tideline.stack().addReplica(Tideline.WORKER, Map.of());
            await().until(() -> tideline.topics().members("chunks").size() == 2);
            assertThat(tideline.topics().backlog("chunks")).as("in the middle").isPositive();
            tideline.stack().kill(Tideline.WORKER);
            long killed = System.nanoTime();
            await().pollInterval(Duration.ofMillis(250))
                    .until(() -> Topics.LANES.stream()
                            .allMatch(lane -> tideline.topics().members(lane).size() == 1));
            System.out.printf("The killed worker's partitions moved in %.1f s%n", secondsSince(killed));
        });
    }

    @Test
    @Order(3)
    void anAuthorWithFiveMillionFollowers() {
        User star = tideline.signUp();
        User nobody = tideline.signUp();
        new Crowd(tideline, FIRST_ID, 5_000_000).follow(star);
        tideline.people().run("vacuum analyze follows");
        tideline.people().run("checkpoint");
        for (User author : List.of(star, nobody, star, nobody, star, nobody)) {

            long start = System.nanoTime();
            long last =
                    IntStream.range(0, 200).mapToLong(i -> author.post()).max().orElseThrow();
            double seconds = secondsSince(start);
            tideline.awaitDelivered(last);
            System.out.printf(
                    "%s followers: %.1f ms a post, all delivered %.1f s after the last%n",
                    author.equals(star) ? "5,000,000" : "No", seconds * 1000 / 200, secondsSince(start) - seconds);
            assertThat(crowd.feedsLike(witness, AUTHORS, false))
                    .as("no feed was written")
                    .isEqualTo(crowd.size());
        }
    }

    private void measure(String name, Runnable meanwhile) {
        witness.page();
        crowd.goOnline(witness);
        long chunks = tideline.topics().written("online-chunks");
        OrdinaryPosts ordinary = new OrdinaryPosts(ordinaryAuthors, ordinaryReader);
        long start = System.nanoTime();

        List<Long> posts =
                User.newestFirst(Concurrently.run(AUTHORS, i -> authors.get(i).post()));
        CompletableFuture<Void> disturbance = CompletableFuture.runAsync(meanwhile, task -> new Thread(task).start());
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(250))
                .until(() -> tideline.topics().written("online-chunks") >= chunks + AUTHORS * 20L
                        && tideline.topics().backlog("online-chunks") == 0);
        assertThat(witness.page("limit=" + AUTHORS).ids()).isEqualTo(posts);
        assertThat(crowd.feedsLike(witness, AUTHORS, true)).isEqualTo(crowd.size() / Crowd.ONLINE_EVERY);
        double online = secondsSince(start);
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(250))
                .until(() -> Long.parseLong(witness.page("limit=1").newer()) >= posts.get(0));
        double everybody = secondsSince(start);
        List<Duration> delays = ordinary.finish();
        disturbance.join();

        assertThat(crowd.feedsLike(witness, AUTHORS, false)).isEqualTo(crowd.size());
        System.out.printf(
                "%s: online %.1f s, everybody %.1f s; %d ordinary posts: p50 %d ms, p99 %d ms, longest %d ms%n",
                name,
                online,
                everybody,
                delays.size(),
                percentile(delays, 50),
                percentile(delays, 99),
                percentile(delays, 100));
    }

    private static long percentile(List<Duration> sorted, int percent) {
        return sorted.get((sorted.size() * percent + 99) / 100 - 1).toMillis();
    }

    private static double secondsSince(long start) {
        return (System.nanoTime() - start) / 1e9;
    }
}
