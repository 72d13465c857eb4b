package dev.tideline.system.operating;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.system.client.User;
import dev.tideline.system.fixture.SystemTest;
import dev.tideline.system.fixture.Tideline;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class ObservabilityIT extends SystemTest {
    @Test
    void oneTraceLeadsFromTheRequestThroughKafkaAndTheChunksToThePush() {
        followersOf(author, THRESHOLD);
        String trace = UUID.randomUUID().toString().replace("-", "");

        author.client()
                .with("traceparent", "00-" + trace + "-00f067aa0ba902b7-01")
                .send("POST", "/posts", Map.of("text", "Traced"))
                .expect(201);

        await().untilAsserted(() -> assertThat(traces.spanNames(trace))
                .contains("http post /posts", "tideline.posts process", "tideline.chunks process", "push"));
    }

    @Test
    void logsAreJsonAndHoldNeitherTextNorTokens() {
        String secret = "private" + User.newHandle().substring(0, 12);
        String token =
                requireNonNull(author.client().headers().get("Authorization")).substring("Bearer ".length());
        reader.follow(author).page();
        tideline.awaitDelivered(author.post(secret));
        author.client().send("POST", "/posts", "{\"text\": " + secret).expect(400);
        author.client()
                .send("PUT", "/users/me", Map.of("handle", reader.handle(), "display_name", secret))
                .expect(409);
        author.client().get("/feed?before=" + secret + "%ff").expect(400);
        author.client().get("/users/" + secret).expect(400);
        author.client().bearing(token + "x").get("/feed").expect(401);

        for (String service : Tideline.SERVICES) {
            String log = tideline.stack().log(service);
            assertThat(log).doesNotContain(secret, token, tideline.stack().credential());
            assertThat(log.lines().filter(line -> line.contains("Started ")))
                    .isNotEmpty()
                    .allMatch(line -> JsonMapper.shared().readTree(line).has("@timestamp"));
        }
    }
}
