package dev.tideline.posts.erasure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.posts.testing.PostServiceTest;
import dev.tideline.system.client.Client;
import dev.tideline.system.client.Reply;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ErasureIT extends PostServiceTest {
    @Test
    void aPostThatIsUnderWayIsErasedTooAndALaterOneIsRefused() {
        Client client = author.client().with("Idempotency-Key", "k");
        String holdTheKey = "insert into idempotency_keys (user_id, key, body_digest, post_id) values (%d, 'k', '', 0)"
                .formatted(author.id());
        List<CompletableFuture<Reply>> replies = database.whileHolding(holdTheKey, () -> {
            var underWay = database.stall(
                    "insert into idempotency_keys", () -> client.send("POST", "/posts", Map.of("text", "Last words")));

            var unused = database.stall("pg_advisory_xact_lock(", this::eraseSomePosts);
            return List.of(
                    underWay,
                    database.stall(
                            "pg_advisory_xact_lock_shared",
                            () -> author.client().send("POST", "/posts", Map.of("text", "Too late"))));
        });

        replies.get(0).join().expect(201);
        replies.get(1).join().expectProblem(403, "profile_required");
        await().until(() -> eraseSomePosts().body().contains("EVERYTHING"));
        assertThat(database.number("select count(*) from posts where author_id = ?", author.id()))
                .isZero();
    }

    /** One step, as a worker takes it. */
    private Reply eraseSomePosts() {
        return service.internal()
                .send("POST", "/internal/authors/" + author.id() + "/erasure")
                .expect(200);
    }
}
