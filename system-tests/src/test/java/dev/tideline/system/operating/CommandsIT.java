package dev.tideline.system.operating;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.system.client.Client;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.SystemTest;
import dev.tideline.system.fixture.Tideline;
import java.util.List;
import org.junit.jupiter.api.Test;

class CommandsIT extends SystemTest {
    private final Client worker = tideline.operator(Tideline.WORKER);
    private final Client people = tideline.operator(Tideline.FOLLOWS);

    @Test
    void aPostSurvivesItsAuthorsWayOverTheThresholdAndBack() {
        reader.follow(author).page();
        List<User> crowd = followersOf(author, THRESHOLD);
        tideline.awaitIdle();
        long skipped = author.post();
        tideline.awaitDelivered(skipped);
        assertThat(tideline.cachedIds(reader)).as("no feed was written").isZero();
        people.send("DELETE", "/actuator/pulled/" + author.id()).expectProblem(409, "limit_reached");

        crowd.get(0).delete("follows", author.id());
        long alsoSkipped = author.post();
        tideline.awaitDelivered(alsoSkipped);
        assertThat(isPulled(author)).isTrue();
        assertThat(reader.scroll()).containsExactly(alsoSkipped, skipped);

        people.send("DELETE", "/actuator/pulled/" + author.id()).expect(204);
        await().until(() -> {
            assertThat(reader.scroll()).containsExactly(alsoSkipped, skipped);
            return !isPulled(author);
        });
        long pushed = author.post();
        tideline.awaitDelivered(pushed);

        assertThat(List.of(reader, crowd.get(1), crowd.get(2)))
                .allSatisfy(follower -> assertThat(follower.scroll()).containsExactly(pushed, alsoSkipped, skipped));
        assertThat(tideline.cachedIds(reader)).isEqualTo(3);
    }

    @Test
    void pushingAgainDropsTheFeedsOfAnAudienceOfManyChunks() {
        pull(author);
        List<User> crowd = followersOf(author, 45);
        tideline.awaitIdle();
        long skipped = author.post();
        tideline.awaitDelivered(skipped);

        withThreshold(
                45,
                () -> people.send("DELETE", "/actuator/pulled/" + author.id()).expect(204));
        await().until(() -> !isPulled(author));

        assertThat(crowd).allMatch(follower -> tideline.redis().exists("feed:" + follower.id()) == 0);
        assertThat(crowd.get(0).scroll()).containsExactly(skipped);
    }

    @Test
    void theThresholdChangesWhileRunning() {
        reader.follow(author);

        withThreshold(0, () -> {
            assertThat(people.get("/actuator/threshold").body()).isEqualTo("{\"followers\":0,\"overridden\":true}");
            tideline.awaitDelivered(author.post());
        });

        assertThat(isPulled(author)).isTrue();
        assertThat(people.get("/actuator/threshold").body()).isEqualTo("{\"followers\":3,\"overridden\":false}");
        people.send("POST", "/actuator/threshold/-1").expectBadField("followers");
    }

    @Test
    void theErasureOfAFolloweeLeavesAFeedUpToDate() {
        reader.follow(author).page();
        tideline.awaitIdle();

        author.client().send("DELETE", "/users/me").expect(204);
        await().until(() -> people.get("/actuator/users/" + author.id()).status() == 404);

        assertThat(worker.get("/actuator/feeds/" + reader.id()).text("state")).isEqualTo("complete");
    }

    @Test
    void aDamagedFeedIsFoundAndRebuilt() {
        String feed = "/actuator/feeds/" + reader.id();
        assertThat(worker.get(feed).expect(200).text("state")).isEqualTo("not_cached");
        reader.follow(author).page();
        tideline.awaitIdle();
        List<Long> posts = author.post(3);
        tideline.awaitDelivered(posts.get(0));
        author.delete("posts", posts.get(2));
        tideline.redis().zremrangebyrank("feed:" + reader.id(), 1, 1);

        assertThat(worker.get(feed).body())
                .contains(
                        "\"state\":\"incomplete\"",
                        "\"missing\":[\"%d\"],\"surplus\":[\"%d\"]".formatted(posts.get(0), posts.get(2)));
        assertThat(worker.send("POST", feed).expect(200).body())
                .contains("\"state\":\"complete\"", "\"missing\":[],\"surplus\":[]");

        assertThat(reader.scroll()).isEqualTo(posts.subList(0, 2));
        worker.get("/actuator/feeds/abc").expectBadField("id");
        worker.get("/actuator/feeds/1").expectProblem(404, "not_found");
    }

    @Test
    void aWarmUpBringsBackALostFeed() {
        author.post();
        reader.follow(author).page();
        tideline.awaitIdle();
        tideline.redis().del("feed:" + reader.id());

        tideline.warmUp();

        assertThat(tideline.cachedIds(reader)).isOne();
    }
}
