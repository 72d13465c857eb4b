package dev.tideline.follows.pulling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.follows.testing.FollowServiceTest;
import dev.tideline.system.client.Client;
import dev.tideline.system.fixture.Topics;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class PullingIT extends FollowServiceTest {
    private final Client operator = service.operator();
    private final String command = "/actuator/pulled/" + author.id();

    @AfterEach
    void resetTheThreshold() {
        operator.send("DELETE", "/actuator/threshold").expect(200);
    }

    @Test
    void theThresholdChangesWhileRunning() {
        reader.follow(author);
        assertThat(audience()).isEqualTo("SMALL");

        operator.send("POST", "/actuator/threshold/0").expect(200);
        assertThat(operator.get("/actuator/threshold").body()).isEqualTo("{\"followers\":0,\"overridden\":true}");
        assertThat(audience()).isEqualTo("PULLED");
        resetTheThreshold();

        assertThat(isPulled()).isTrue();
        assertThat(operator.get("/actuator/threshold").body()).isEqualTo("{\"followers\":3,\"overridden\":false}");
        operator.send("POST", "/actuator/threshold/-1").expectBadField("followers");
    }

    @Test
    void anAuthorWhoIsPushedAgainStaysPulledUntilAWorkerHasDroppedTheFeeds() {
        operator.send("POST", command).expect(204);
        IntStream.range(0, 4).forEach(i -> signUp().follow(author));
        operator.send("DELETE", command).expectProblem(409, "limit_reached");
        Supplier<List<Topics.Message>> sent = service.topics().watch();

        operator.send("POST", "/actuator/threshold/4").expect(200);
        operator.send("DELETE", command).expect(204);

        String event = await().until(
                        () -> sent.get().stream()
                                .map(Topics.Message::value)
                                .filter(value -> value.contains("push_resumed"))
                                .findAny(),
                        Optional::isPresent)
                .orElseThrow();
        assertThat(isPulled()).isTrue();
        String attempt = JsonMapper.shared().readTree(event).required("attempt").asString();
        service.internal()
                .send("POST", "/internal/users/" + author.id() + "/pushed?attempt=" + attempt)
                .expect(200);
        assertThat(isPulled()).isFalse();
    }

    /** Asks as a worker does when the author has posted. */
    private String audience() {
        return service.internal()
                .send("POST", "/internal/users/" + author.id() + "/audience?largeAbove=10")
                .expect(200)
                .text("size");
    }

    private boolean isPulled() {
        return operator.get("/actuator/pulled").expect(200).body().contains(Long.toString(author.id()));
    }
}
