package dev.tideline.posts.importing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.events.Lane;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.Snowflakes;
import dev.tideline.posts.testing.TransferTest;
import dev.tideline.system.client.Client;
import dev.tideline.system.fixture.Concurrently;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class ImportIT extends TransferTest {
    @Test
    void anOldPostKeepsAllItHadAndIsDeliveredButNotAnnounced() {
        service.admin()
                .send("POST", "/admin/posts/import", """
                {"rows": [{"external_id": "%s", "author": "%s", "created_at": "2020-02-02T10:00:00.123999Z", "text": "Old",
                           "link": "https://example.org", "edited_at": "2021-01-01T00:00:00Z", "data": {"price": 1.10},
                           "images": [{"url": "https://example.org/a.png", "width": 4}]}]}
                """.formatted(name("a"), author.handle()))
                .expect(200);
        String id = find("a").get("id").stringValue();

        assertThat(reader.client().get("/posts/" + id).body()).endsWith("""
                "text":"Old","link":"https://example.org","data":{"price":1.10},"external_id":"%s","images":[\
                {"url":"https://example.org/a.png","content_type":"application/octet-stream","width":4,"height":null,"alt":null}],\
                "created_at":"2020-02-02T10:00:00.123Z","edited_at":"2021-01-01T00:00:00.000Z","held_until":null,"original":null}""".formatted(name("a")));
        assertThat(Snowflakes.timeOf(PostId.parse(id))).isEqualTo("2020-02-02T10:00:00.123Z");
        assertThat(eventsOf(author, Lane.IMPORTS))
                .map(event -> event.at("/posts/0/post_id").stringValue())
                .containsExactly(id);
        assertThat(eventsOf(author, Lane.PUBLIC_EVENTS)).isEmpty();
        assertThat(service.admin()
                        .get("/admin/posts/import/pending")
                        .expect(200)
                        .json()
                        .get("pending")
                        .longValue())
                .as("with no worker")
                .isPositive();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            external_id is required    | {"external_id": ""}
            author is required         | {"author": null}
            author must be a string    | {"author": 7}
            created_at is required     | {"created_at": null}
            created_at must be a time  | {"created_at": "03/01/2025"}
            is in the future           | {"created_at": "2999-01-01T00:00:00Z"}
            before the year 1          | {"created_at": "0000-01-01T00:00:00Z"}
            edited_at must not be      | {"edited_at": "2019-01-01T00:00:00Z"}
            text is required           | {"text": ""}
            text must not contain NUL  | {"text": "a\\u0000"}
            link must be an address    | {"link": "ftp://example.org"}
            link cannot go with        | {"link": "https://example.org", "repost_of": "x"}
            data must be a JSON object | {"data": 5}
            images must be a list      | {"images": "a.png"}
            must each have a url       | {"images": [{"key": "a"}]}
            """)
    void aBadRowIsRefusedWithItsCauseAndTheRestAreIn(String cause, String change) {
        JsonNode result = load(
                row("a", TIME),
                row("b", TIME).setAll(JsonMapper.shared().readTree(change).asObject()),
                row("c", TIME));

        assertThat(summary(result)).isEqualTo("2 added, 0 existing, refused [1]");
        assertThat(result.at("/refused/0/reason").stringValue()).contains(cause);
        assertThat(result.at("/refused/0/missing").isNull()).isTrue();
    }

    @Test
    void aRowThatIsThereIsLeftAsItIsAlsoIfItsPostHasBeenDeleted() {
        assertThat(summary(load(row("a", TIME), row("b", TIME), row("a", TIME).put("text", "Later"))))
                .isEqualTo("2 added, 1 existing, refused []");
        author.delete("posts", find("b").get("id").asLong());

        JsonNode again = load(
                row("a", TIME).put("text", "Other"),
                row("b", TIME),
                row("a", "2019-01-01T00:00:00Z"),
                row("a", TIME).put("author", reader.handle()));

        assertThat(summary(again)).isEqualTo("0 added, 2 existing, refused [2, 3]");
        assertThat(oldestFirst()).containsExactly("a");
        assertThat(find("a").get("text").stringValue()).isEqualTo("Old");
        assertThat(eventsOf(author, Lane.IMPORTS)).hasSize(1);
    }

    @Test
    void aDryRunAnswersAlikeAndWritesNothing() {
        List<ObjectNode> rows = List.of(
                plainRepost("r", "a"),
                row("a", "2013-03-03T03:03:03Z"),
                plainRepost("s", "x").put("author", "nobody"));
        long used = database.number("select count(*) from imported_ids");

        JsonNode dry = service.admin()
                .send("POST", "/admin/posts/import?dry_run=true", Map.of("rows", rows))
                .json();
        service.admin()
                .send("POST", "/admin/posts/import?dry_run=", Map.of("rows", rows))
                .expectBadField("dry_run");

        assertThat(oldestFirst()).isEmpty();
        assertThat(eventsOf(author, Lane.IMPORTS)).isEmpty();
        assertThat(database.number("select count(*) from imported_ids")).isEqualTo(used);
        assertThat(dry).isEqualTo(load(rows));
        assertThat(dry.at("/refused/0/missing").toString())
                .isEqualTo("{\"users\":[\"nobody\"],\"posts\":[\"" + name("x") + "\"]}");
    }

    @Test
    void anAuthorWhoHasJustBeenErasedIsRefused() {
        erase(author);

        assertThat(summary(load(row("a", TIME)))).isEqualTo("0 added, 0 existing, refused [0]");
    }

    @Test
    void anErasureWaitsForABatchThatIsUnderWay() {
        List<CompletableFuture<?>> both = database.whileHolding(
                "lock imported_ids",
                () -> List.of(
                        database.stall("from imported_ids", () -> load(row("a", TIME))),
                        database.stall(
                                "pg_advisory_xact_lock_shared",
                                () -> service.internal()
                                        .send("POST", "/internal/authors/" + author.id() + "/erasure"))));

        both.forEach(CompletableFuture::join);

        assertThat(oldestFirst()).isEmpty();
    }

    @Test
    void batchesThatRaceAddEachRowOnce() {
        List<JsonNode> results = Concurrently.run(
                4,
                batch -> load(IntStream.range(0, 100)
                        .mapToObj(i -> row((i + 25 * batch) % 100, TIME))
                        .toList()));

        assertThat(results).map(result -> result.get("added").intValue()).containsExactlyInAnyOrder(100, 0, 0, 0);
    }

    @Test
    void aBatchStartsAgainIfLiveRequestsGetAheadOfIt() {
        load(row("a", TIME));
        Client backend = backendOf(author);
        List<Map<String, ?>> live = List.of(
                Map.of("text", "Live", "external_id", name("b")),
                Map.of("repost_of", find("a").get("id")));
        List<ObjectNode> old = List.of(row("b", TIME), plainRepost("r", "a"));

        for (int i = 0; i < live.size(); i++) {
            List<ObjectNode> rows = List.of(old.get(i), row(i, TIME));
            Map<String, ?> post = live.get(i);
            CompletableFuture<JsonNode> result = database.whileHolding("lock imported_ids in share mode", () -> {
                var underWay = database.stall("insert into imported_ids", () -> load(rows));
                backend.send("POST", "/posts", post).expect(201);
                return underWay;
            });

            assertThat(summary(result.join())).isEqualTo("1 added, 0 existing, refused [0]");
        }
    }

    @Test
    void importedPostsAreNotHeldBackAndHoldNoneBack() {
        String justNow = Instant.now().minusSeconds(1).toString();
        load(IntStream.rangeClosed(0, BURST).mapToObj(i -> row(i, justNow)).toList());

        reader.client().get("/posts/" + postsBy(author).get(0)).expect(200);
        reader.client().get("/posts/" + author.post()).expect(200);
    }
}
