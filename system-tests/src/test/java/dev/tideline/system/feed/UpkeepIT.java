package dev.tideline.system.feed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.system.client.User;
import dev.tideline.system.fixture.Concurrently;
import dev.tideline.system.fixture.SystemTest;
import dev.tideline.system.fixture.Tideline;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The background work that keeps feeds in Redis fast and small. */
class UpkeepIT extends SystemTest {
    @Test
    void aFirstFillIsShallowAndNearingItsFloorAsksOnceForADeepOne() {
        List<Long> posts = author.post(130);
        reader.follow(author);
        tideline.awaitIdle();
        long asked = tideline.topics().written("feed-work");
        double fallbacks = tideline.metric(Tideline.FEEDS, "tideline_feed_fallbacks_total");

        reader.page();
        assertThat(tideline.cachedIds(reader)).isEqualTo(100);
        assertThat(tideline.metric(Tideline.FEEDS, "tideline_feed_fallbacks_total"))
                .isEqualTo(fallbacks);

        Concurrently.run(10, i -> reader.page("before=" + posts.get(70)));
        await().until(() -> tideline.cachedIds(reader) == 130);
        tideline.awaitIdle();

        fallbacks = tideline.metric(Tideline.FEEDS, "tideline_feed_fallbacks_total");
        assertThat(reader.scroll("limit=20")).isEqualTo(posts);
        assertThat(tideline.metric(Tideline.FEEDS, "tideline_feed_fallbacks_total"))
                .isEqualTo(fallbacks);
        assertThat(tideline.topics().written("feed-work")).isEqualTo(asked + 1);
    }

    @Test
    void aWorkerBackfillsFiftyFollowsWithFewFillsAndPurgesAnUnfollow() {
        List<User> authors = IntStream.range(0, 50)
                .parallel()
                .mapToObj(i -> tideline.signUp())
                .toList();
        authors.parallelStream().forEach(User::post);
        reader.page();
        tideline.awaitIdle();
        double fills = workerFills();

        authors.forEach(reader::follow);
        tideline.awaitIdle();

        assertThat(tideline.cachedIds(reader)).isEqualTo(50);
        assertThat(workerFills() - fills).isBetween(1.0, 5.0);

        reader.delete("follows", authors.get(0).id());
        await().until(() -> tideline.cachedIds(reader) == 49);
    }

    @Test
    void anInactiveReaderHoldsNoMemoryAndGetsOneRebuildOnHerReturn() {
        reader.follow(author).page();
        assertThat(Duration.ofSeconds(tideline.redis().ttl("feed:" + reader.id())))
                .isBetween(Duration.ofDays(26), Duration.ofDays(30));
        await().until(() ->
                tideline.people().number("select count(*) from last_reads where user_id = ?", reader.id()) == 1);
        tideline.people()
                .run("update last_reads set read_at = now() - interval '31 days' where user_id = ?", reader.id());
        tideline.redis()
                .keys("*" + reader.id() + "*")
                .forEach(key -> tideline.redis().pexpire(key, 1));

        User other = tideline.signUp();
        reader.follow(other);
        List<Long> posts = User.newestFirst(author.post(2), other.post(2));
        tideline.awaitIdle();
        assertThat(tideline.redis().keys("*" + reader.id() + "*")).isEmpty();

        double fills = tideline.metric(Tideline.FEEDS, "tideline_timeline_fills_total", "\"feed\"");
        assertThat(reader.page().ids()).isEqualTo(posts);
        assertThat(reader.page().ids()).isEqualTo(posts);
        assertThat(tideline.metric(Tideline.FEEDS, "tideline_timeline_fills_total", "\"feed\""))
                .isEqualTo(fills + 1);
    }

    @Test
    void everyKeyHasALifetime() {
        reader.follow(author).page();
        tideline.awaitDelivered(author.post());

        assertThat(tideline.redis().keys("*"))
                .isNotEmpty()
                .noneMatch(key -> tideline.redis().ttl(key) == -1);
    }

    @Test
    void anEmptiedRedisGivesTheWholeFeedAndWarmsThoseOfRecentReaders() {
        User recent = tideline.signUp().follow(author);
        List<Long> posts = author.post(5);
        reader.follow(author).page();
        recent.page();
        await().until(() ->
                tideline.people().number("select count(*) from last_reads where user_id = ?", recent.id()) == 1);

        tideline.redis().flushall();
        long fresh = author.post();
        tideline.awaitDelivered(fresh);

        assertThat(reader.scroll()).isEqualTo(User.newestFirst(posts, List.of(fresh)));
        await().until(() -> tideline.cachedIds(recent) == 6);
        assertThat(tideline.redis().exists("feed:" + author.id()))
                .as("he has never read")
                .isZero();
    }

    private static double workerFills() {
        return tideline.metric(Tideline.WORKER, "tideline_timeline_fills_total", "followees_changed");
    }
}
