package dev.tideline.posts.permalink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.posts.testing.PostServiceTest;
import dev.tideline.system.client.Client;
import dev.tideline.system.client.Reply;
import dev.tideline.system.client.User;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LookupsIT extends PostServiceTest {
    @Test
    void aUserGetsWhatPermalinksWouldShowHerInTheOrderAsked() {
        User blocker = signUp();
        long older = author.post();
        long newer = reader.post();
        long deleted = author.post();
        long blocked = blocker.post();
        author.delete("posts", deleted);
        people.block(blocker, reader);
        flood(author);
        long held = author.post();

        Reply found = reader.client().get("/posts?ids=" + list(older, 1, deleted, blocked, held, newer, older));

        assertThat(found.expect(200).json().get("posts"))
                .containsExactly(
                        reader.client().get("/posts/" + older).json(),
                        reader.client().get("/posts/" + newer).json());
        assertThat(service.redis().exists("post:1")).as("absence in the cache").isZero();
    }

    @Test
    void aLookUpTakesUpToAHundredIds() {
        for (Client client : List.of(reader.client(), service.admin())) {
            String path = client.equals(reader.client()) ? "/posts" : "/admin/posts";
            client.get(path + "?ids=" + list(LongStream.rangeClosed(1, 100).toArray()))
                    .expect(200);
            for (String query : List.of(
                    "",
                    "?ids=1,x",
                    "?ids=-1",
                    "?ids=" + list(LongStream.rangeClosed(1, 101).toArray()))) {
                client.get(path + query).expectBadField("ids");
            }
        }
        service.admin().get("/admin/posts?ids=1&external_id=a").expectBadField("ids");
        service.admin().get("/admin/posts?" + "external_id=a&".repeat(101)).expectBadField("external_id");
    }

    @Test
    void theBackendFindsHeldBackPostsTooButNotThoseOfADeletedAccount() {
        long gone = reader.post();
        String ofGone = author.client()
                .send("POST", "/posts", Map.of("repost_of", gone))
                .text("id");
        flood(author);
        String name = newExternalId() + ",é /+";
        String held = backendOf(author)
                .send("POST", "/posts", Map.of("text", "Hi", "external_id", name))
                .text("id");
        long unnamed = author.post();
        people.delete(reader);

        assertThat(found("ids=" + unnamed + "," + gone + "," + ofGone + "," + held))
                .containsExactly(Long.toString(unnamed), held);
        assertThat(found("external_id=" + URLEncoder.encode(name, UTF_8))).containsExactly(held);
        assertThat(found("external_id=" + unnamed + "&external_id=%00")).isEmpty();
    }

    @Test
    void theBackendDeletesAnybodysPostAsItsAuthorWould() {
        long post = author.post();

        service.admin().send("DELETE", "/admin/posts/" + post).expect(204);
        service.admin().send("DELETE", "/admin/posts/" + post).expect(204);

        author.client().get("/posts/" + post).expectProblem(404, "not_found");
        service.admin().send("DELETE", "/admin/posts/1").expectProblem(404, "not_found");
    }

    @Test
    void itsAuthorIsToldUntilWhenAPostIsHeldBack() {
        flood(author);
        Reply created =
                author.client().send("POST", "/posts", Map.of("text", "Hi")).expect(201);
        String id = created.text("id");

        assertThat(Instant.parse(created.text("held_until")))
                .isEqualTo(Instant.parse(created.text("created_at")).plusSeconds(600));
        assertThat(List.of(
                        author.client().get("/posts/" + id).json(),
                        author.client().get("/posts?ids=" + id).json().at("/posts/0"),
                        author.client().send("PATCH", "/posts/" + id, "{}").json(),
                        author.client()
                                .send("POST", "/posts", Map.of("repost_of", id))
                                .json()
                                .get("original")))
                .containsOnly(created.json());
    }

    private static List<String> found(String query) {
        return service.admin()
                .get("/admin/posts?" + query)
                .expect(200)
                .json()
                .get("posts")
                .valueStream()
                .map(post -> post.get("id").stringValue())
                .toList();
    }

    private static String list(long... ids) {
        return LongStream.of(ids).mapToObj(Long::toString).collect(joining(","));
    }
}
