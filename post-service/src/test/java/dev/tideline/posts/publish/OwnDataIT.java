package dev.tideline.posts.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.posts.testing.PostServiceTest;
import dev.tideline.system.client.Client;
import dev.tideline.system.client.Reply;
import dev.tideline.system.fixture.Concurrently;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class OwnDataIT extends PostServiceTest {
    private static final String DATA = "{\"z\":12345678901234567890,\"a\":[1.10,1e400,\"\\u0000é\"]}";

    private final Client backend = backendOf(author);
    private final String name = newExternalId();

    @Test
    void aPostOfDataAloneKeepsItsValuesAlsoAsAnOriginal() {
        Reply created = author.client()
                .send("POST", "/posts", "{\"data\": " + DATA.replace(",", " ,\n") + "}")
                .expect(201);
        Reply repost = reader.client()
                .send("POST", "/posts", Map.of("repost_of", created.text("id")))
                .expect(201);

        assertThat(List.of(
                        created,
                        repost,
                        reader.client().get("/posts/" + created.text("id")),
                        reader.client().get("/posts/" + repost.text("id"))))
                .allSatisfy(reply -> assertThat(reply.body()).contains("\"data\":" + DATA));
    }

    @Test
    void anEditReplacesDataWholeAndADeletionBlanksIt() {
        String id = author.client()
                .send("POST", "/posts", "{\"data\":" + DATA + "}")
                .text("id");
        Function<String, Reply> edit = body -> author.client().send("PATCH", "/posts/" + id, body);

        edit.apply("{\"data\":null}").expectBadField("text");
        assertThat(edit.apply("{\"text\":\"Hi\"}").body()).contains(DATA);
        assertThat(edit.apply("{\"data\":\"\"}").json().get("data").isNull()).isTrue();
        assertThat(edit.apply("{\"data\":{\"b\":2.50}}").body()).contains("\"data\":{\"b\":2.50},");

        author.delete("posts", Long.parseLong(id));
        assertThat(database.number("select count(data) from posts where author_id = ?", author.id()))
                .isZero();
    }

    @Test
    void dataDoesNotChangeWhetherARepostIsPlain() {
        long post = reader.post();
        Map<String, ?> plain = Map.of("repost_of", post, "data", Map.of("via", "app"));
        String first = backend.send("POST", "/posts", plain).expect(201).text("id");
        String withText = backend.send("POST", "/posts", Map.of("repost_of", post, "text", "Look", "data", Map.of()))
                .text("id");

        assertThat(backend.send("POST", "/posts", plain).expect(200).text("id")).isEqualTo(first);
        backend.send("PATCH", "/posts/" + first, Map.of("data", Map.of("via", "web")))
                .expect(200);
        backend.send("PATCH", "/posts/" + withText, Map.of("text", "")).expectBadField("text");
    }

    @Test
    void onlyTheBackendGivesAnExternalIdAndNobodyChangesIt() {
        assertThat(post(author.client(), List.of("any", "value")).expect(201).text("external_id"))
                .isNull();
        String id = post(backend, name).expect(201).text("id");
        backend.send("PATCH", "/posts/" + id, Map.of("text", "New", "external_id", "other"))
                .expect(200);

        assertThat(reader.client().get("/posts/" + id).text("external_id")).isEqualTo(name);
        assertThat(post(backend, author.id()).expect(201).text("external_id")).isEqualTo(Long.toString(author.id()));
        post(backend, name + "🐚".repeat(255 - name.length())).expect(201);
        for (Object bad : List.of("a".repeat(256), "a\0", 1.5)) {
            post(backend, bad).expectBadField("external_id");
        }
    }

    @Test
    void anExternalIdIsTakenOnceAlsoInARaceAndStaysTakenAfterADeletion() {
        List<Reply> replies = Concurrently.run(6, i -> post(i % 2 == 0 ? backend : backendOf(reader), name));

        assertThat(replies.stream().map(Reply::status)).containsOnly(201, 409).containsOnlyOnce(201);
        String id = database.text("select id from posts where external_id = ?", name);
        service.admin().send("DELETE", "/admin/posts/" + id).expect(204);
        post(backend, name).expectProblem(409, "external_id_taken");
    }

    @Test
    void aRepeatIsNoConflictWithItself() {
        Client retrying = backend.with("Idempotency-Key", "once");
        Map<String, ?> repost = Map.of("repost_of", reader.post(), "external_id", newExternalId());

        assertThat(Concurrently.run(4, i -> post(retrying, name).expect(201).body()).stream()
                        .distinct())
                .hasSize(1);
        post(retrying, newExternalId()).expectProblem(422, "idempotency_mismatch");
        backend.send("POST", "/posts", repost).expect(201);
        backend.send("POST", "/posts", repost).expect(200);
    }

    private static Reply post(Client client, Object externalId) {
        return client.send("POST", "/posts", Map.of("text", "Hi", "external_id", externalId));
    }
}
