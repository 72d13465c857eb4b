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
    void theErasureOfAFolloweeLeavesAFeedUpToDate() {
        reader.follow(author).page();
        tideline.awaitIdle();

        author.client().send("DELETE", "/users/me").expect(204);
        await().until(() -> people.get("/actuator/users/" + author.id()).status() == 404);

        assertThat(worker.get("/actuator/feeds/" + reader.id()).text("state")).isEqualTo("complete");
    }
}
