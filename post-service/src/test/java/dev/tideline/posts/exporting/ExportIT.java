package dev.tideline.posts.exporting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.posts.testing.TransferTest;
import dev.tideline.system.client.Client;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.Upload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class ExportIT extends TransferTest {
    @Test
    void anExportChangesNothingWhereItCameFromAndGivesTheSameRowsWhereThePostsAreGone() {
        load(
                row("b", TIME),
                row("a", TIME),
                row("ancient", "1955-11-05T06:00:00Z"),
                plainRepost("lost", "nowhere").put("text", "Look").put("original_is_gone", true));
        long edited = author.post();
        long deleted = author.post();
        Client client = author.client();
        client.send("PATCH", "/posts/" + edited, "{\"data\": {\"n\": 12345678901234567890}}")
                .expect(200);
        client.send(
                        "POST",
                        "/posts",
                        Map.of("image_key", Upload.finished(author, "a heron").key()))
                .expect(201);
        client.send("POST", "/posts", Map.of("repost_of", edited)).expect(201);
        client.send("POST", "/posts", Map.of("repost_of", deleted, "text", "Look"))
                .expect(201);
        client.send("POST", "/posts", Map.of("repost_of", deleted)).expect(201);
        author.delete("posts", deleted);

        List<ObjectNode> exported = rowsOf(author, "");

        assertThat(exported).hasSize(8);
        assertThat(exported.get(1)).isEqualTo(row("b", TIME));
        assertThat(exported.get(3).get("repost_of").stringValue()).isEqualTo(name("nowhere"));
        assertThat(exported.get(4).get("external_id").asLong()).isEqualTo(edited);
        assertThat(rowsOf(author, "subject=" + author.handle()))
                .as("with her repost that nobody sees")
                .hasSize(9);
        assertThat(summary(load(exported))).isEqualTo("0 added, 8 existing, refused []");

        erase(author);
        subjects.remove(author.id());
        subjects.add(service.signUpWith(people).id(), author.handle());
        load(exported.stream()
                .map(row -> row.deepCopy().put("original_is_gone", true))
                .toList());
        assertThat(rowsOf(author, "")).isEqualTo(exported);
    }

    @Test
    void aDeletedAccountIsLeftOutBeforeItsErasureAndSoArePlainRepostsOfIt() {
        reader.client()
                .send("POST", "/posts", Map.of("repost_of", author.post()))
                .expect(201);
        subjects.remove(author.id());

        assertThat(rowsOf(reader, "")).isEmpty();
        assertThat(pages("subject=" + author.handle()))
                .map(JsonNode::toString)
                .containsExactly("{\"rows\":[],\"next\":null}");
    }

    @Test
    void aPageIsBoundedInRowsAndInBytes() {
        ObjectNode large = JsonMapper.shared().createObjectNode().put("filler", "x".repeat(8_000));
        load(IntStream.range(0, 2_500)
                .mapToObj(i -> row(i, TIME).set("data", i < 2_000 ? null : large))
                .toList());

        List<JsonNode> pages = pages("subject=" + author.handle());

        assertThat(pages).map(page -> page.get("rows").size()).containsExactly(2_000, 393, 107);
        assertThat(pages.stream().flatMap(page -> page.findValuesAsString("external_id").stream()))
                .isEqualTo(IntStream.range(0, 2_500).mapToObj(this::name).toList());
        service.admin().get("/admin/posts/export?cursor=x").expectBadField("cursor");
    }

    @Test
    void otherServicesFindLivePostsByTheNamesOfAnExport() {
        load(row("a", TIME));
        String named = find("a").get("id").stringValue();
        String unnamed = Long.toString(author.post());
        long deleted = author.post();
        String vanished = reader.client()
                .send("POST", "/posts", Map.of("repost_of", deleted))
                .expect(201)
                .text("id");
        author.delete("posts", deleted);

        Map<String, List<String>> questions = Map.of(
                "by-name", List.of(name("a"), named, unnamed, "0" + unnamed, "9".repeat(19), Long.toString(deleted)),
                "by-id", List.of(named, unnamed, Long.toString(deleted), vanished));

        questions.forEach((route, asked) -> assertThat(service.internal()
                        .send(
                                "POST",
                                "/internal/external-ids/" + route,
                                JsonMapper.shared().writeValueAsString(asked))
                        .expect(200)
                        .json())
                .map(post ->
                        post.get("id").stringValue() + " " + post.get("name").stringValue())
                .containsExactlyInAnyOrder(named + " " + name("a"), unnamed + " " + unnamed));
    }

    private static List<ObjectNode> rowsOf(User user, String query) {
        return pages(query).stream()
                .flatMap(page -> page.get("rows").valueStream())
                .filter(row -> row.get("author").stringValue().equals(user.handle()))
                .map(JsonNode::asObject)
                .toList();
    }

    private static List<JsonNode> pages(String query) {
        List<JsonNode> pages = new ArrayList<>();
        String cursor = "";
        while (cursor != null) {
            JsonNode page = service.admin()
                    .get("/admin/posts/export?" + query + "&cursor=" + cursor)
                    .expect(200)
                    .json();
            pages.add(page);
            cursor = page.get("next").stringValue();
        }
        return pages;
    }
}
