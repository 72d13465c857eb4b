package dev.tideline.posts.testing;

import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** For tests of import and export. Rows get names of this test's own, since external IDs are unique among all posts. */
public abstract class TransferTest extends PostServiceTest {
    protected static final String TIME = "2020-02-02T10:00:00.000Z";

    private final String prefix = newExternalId() + "/";

    protected String name(Object shortName) {
        return prefix + shortName;
    }

    protected ObjectNode row(Object shortName, String createdAt) {
        return JsonMapper.shared()
                .createObjectNode()
                .put("external_id", name(shortName))
                .put("author", author.handle())
                .put("created_at", createdAt)
                .put("text", "Old");
    }

    protected ObjectNode plainRepost(String shortName, String original) {
        return row(shortName, TIME).put("repost_of", name(original)).putNull("text");
    }

    protected static JsonNode load(JsonNode... rows) {
        return load(List.of(rows));
    }

    protected static JsonNode load(List<? extends JsonNode> rows) {
        return service.admin()
                .send("POST", "/admin/posts/import", Map.of("rows", rows))
                .expect(200)
                .json();
    }

    /** Such as "2 added, 0 existing, refused [1]". */
    protected static String summary(JsonNode result) {
        return "%s added, %s existing, refused %s"
                .formatted(
                        result.get("added"),
                        result.get("existing"),
                        result.get("refused").findValues("row"));
    }

    protected JsonNode find(String shortName) {
        return service.admin()
                .get("/admin/posts?external_id=" + name(shortName))
                .expect(200)
                .json()
                .at("/posts/0");
    }

    /** The short names of the author's posts, by rising ID. */
    protected List<String> oldestFirst() {
        return database.texts(
                "select replace(external_id, ?, '') from posts where author_id = ? and deleted_at is null order by id",
                prefix,
                author.id());
    }
}
