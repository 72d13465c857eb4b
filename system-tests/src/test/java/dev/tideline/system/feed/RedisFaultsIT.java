package dev.tideline.system.feed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.system.client.Client;
import dev.tideline.system.client.Reply;
import dev.tideline.system.fixture.Concurrently;
import dev.tideline.system.fixture.SystemTest;
import dev.tideline.system.fixture.Tideline;
import dev.tideline.system.stack.TestStack;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RedisFaultsIT extends SystemTest {
    @BeforeEach
    void cacheAFeed() {
        reader.follow(author).page();
    }

    @Test
    void aRedisThatRestartsFromAnOldSnapshotIsNotBelieved() {
        long deleted = author.post();
        tideline.awaitDelivered(deleted);
        tideline.awaitIdle();
        assertThat(reader.scroll()).containsExactly(deleted);
        tideline.redis().save();
        List<Long> posts = author.post(10);
        author.delete("posts", deleted);
        tideline.awaitIdle();

        tideline.during(
                TestStack::kill, "redis", () -> assertThat(reader.scroll()).isEqualTo(posts));

        assertThat(tideline.redis().get("post:" + deleted))
                .as("the snapshot was loaded")
                .contains("Hello");
        assertThat(reader.scroll()).isEqualTo(posts);
    }

    @Test
    void withoutRedisAReaderOfFiveThousandQuietAuthorsIsServedAndTheServiceStaysReady() {
        tideline.people().run("""
                with quiet as (
                    insert into users (id, issuer, subject, identity, handle)
                    select n, 'test', n, 'quiet' || n, 'quiet' || n from generate_series(1001, 6000) as n returning id)
                insert into follows (user_id, target_id) select ?, id from quiet
                """, reader.id());
        tideline.posts()
                .run(
                        "insert into posts (id, author_id, text, created_at, visible_at) select n, n, 'Quiet', now(), now() from generate_series(1001, 6000) as n");

        tideline.during(TestStack::stop, "redis", () -> {
            assertThat(reader.page("limit=3").ids()).containsExactly(6000L, 5999L, 5998L);
            Client management = tideline.operator(Tideline.FEEDS);
            await().until(() -> management
                    .get("/actuator/health")
                    .expect(200)
                    .text("status")
                    .equals("DEGRADED"));
            Client.at(tideline.stack().port(Tideline.FEEDS)).get("/readyz").expect(200);
        });
    }

    @Test
    void aRedisThatNeverAnswersIsLeftAloneAndCatchesUpAfterwards() {
        long deleted = author.post();
        tideline.awaitDelivered(deleted);
        reader.page();
        List<Long> posts = new ArrayList<>();

        tideline.during(TestStack::freeze, "redis", () -> {
            assertThat(reader.scroll()).containsExactly(deleted);
            posts.add(author.post());
            author.delete("posts", deleted);
            await().until(() -> tideline.metric(Tideline.FEEDS, "tideline_redis_up") == 0);
            Concurrently.run(20, i -> assertThat(reader.scroll()).isEqualTo(posts));
        });

        tideline.awaitIdle();
        assertThat(reader.scroll()).isEqualTo(posts);
    }

    @Test
    void somebodyWhoseDeletionRedisHasMissedSignsUpAgainOnlyOnceItHasHeard() {
        author.post();
        Map<String, String> profile = Map.of("handle", author.handle());

        tideline.during(TestStack::freeze, Tideline.WORKER, () -> {
            tideline.redis().configSet("min-replicas-to-write", "1");
            try {
                author.client().send("DELETE", "/users/me").expect(204);
                author.client().send("PUT", "/users/me", profile).expectProblem(503, "unavailable");
                tideline.signUp();
            } finally {
                tideline.redis().configSet("min-replicas-to-write", "0");
            }
            List.of(Tideline.FOLLOWS, Tideline.POSTS).forEach(tideline::awaitRedis);

            Reply again = await().until(
                            () -> author.client().send("PUT", "/users/me", profile), reply -> reply.status() != 503);
            Reply post = author.client()
                    .send("POST", "/posts", Map.of("text", "Back"))
                    .expect(201);
            assertThat(post.json().at("/author/id").stringValue())
                    .isEqualTo(again.expect(201).text("id"));
        });
    }

    @Test
    void aFullRedisLeavesNoHole() {
        long deleted = author.post();
        tideline.awaitDelivered(deleted);
        String policy = tideline.redis().configGet("maxmemory-policy").get("maxmemory-policy");
        tideline.redis().configSet(Map.of("maxmemory-policy", "noeviction", "maxmemory", "1"));
        List<Long> posts;
        try {
            posts = author.post(3);
            author.delete("posts", deleted);
            tideline.awaitIdle();
            assertThat(reader.scroll()).isEqualTo(posts);
            assertThat(author.scroll()).isEqualTo(posts);
        } finally {
            tideline.redis().configSet(Map.of("maxmemory-policy", policy, "maxmemory", "0"));
        }

        assertThat(reader.scroll()).isEqualTo(posts);
    }

    @Test
    void aRedisThatAnswersReadsAndRefusesWritesIsNotRead() {
        long deleted = author.post();
        tideline.awaitDelivered(deleted);
        assertThat(reader.scroll()).containsExactly(deleted);
        tideline.redis().configSet("min-replicas-to-write", "1");
        try {
            await().until(() -> tideline.metric(Tideline.FEEDS, "tideline_redis_up") == 0);
            author.delete("posts", deleted);

            assertThat(reader.scroll()).isEmpty();
        } finally {
            tideline.redis().configSet("min-replicas-to-write", "0");
            tideline.awaitWell();
        }
    }
}
