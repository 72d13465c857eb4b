package dev.tideline.posts.importing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.posts.testing.TransferTest;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ImportedRepostsIT extends TransferTest {
    @Test
    void aRepostMayComeBeforeItsOriginalAndPointsPastAPlainOne() {
        load(
                plainRepost("ofText", "withText"),
                plainRepost("withText", "plain").put("text", "Look"),
                plainRepost("plain", "post"),
                row("post", TIME));
        load(plainRepost("later", "plain").put("author", reader.handle()));

        assertThat(Stream.of("ofText", "withText", "plain", "later")
                        .map(repost -> find(repost).at("/original/external_id").stringValue()))
                .containsExactly(name("withText"), name("post"), name("post"), name("post"));
        assertThat(oldestFirst()).containsExactly("ofText", "withText", "plain", "post");
    }

    @Test
    void aUserHasOnePlainRepostOfAPostHoweverItCame() {
        JsonNode first = load(row("post", TIME), plainRepost("a", "post"), plainRepost("b", "post"));
        String post = find("post").get("id").stringValue();
        JsonNode byWayOfAnother =
                load(plainRepost("hers", "post").put("author", reader.handle()), plainRepost("c", "hers"));

        assertThat(summary(first)).isEqualTo("2 added, 0 existing, refused [2]");
        assertThat(summary(byWayOfAnother)).isEqualTo("1 added, 0 existing, refused [1]");
        assertThat(author.client()
                        .send("POST", "/posts", Map.of("repost_of", post))
                        .expect(200)
                        .text("external_id"))
                .isEqualTo(name("a"));
        author.client().send("DELETE", "/posts/" + post + "/repost").expect(204);
        assertThat(summary(load(plainRepost("a", "post"), plainRepost("d", "post"))))
                .isEqualTo("1 added, 1 existing, refused []");
    }

    @Test
    void aRepostWaitsForItsOriginalUntilThatIsKnownToBeGone() {
        List<ObjectNode> rows =
                List.of(plainRepost("withText", "lost").put("text", "Look"), plainRepost("plain", "lost"));

        assertThat(load(rows).findValues("posts"))
                .map(posts -> posts.get(0).stringValue())
                .containsExactly(name("lost"), name("lost"));
        rows.forEach(row -> row.put("original_is_gone", true));
        JsonNode result = load(rows);

        assertThat(summary(result)).isEqualTo("1 added, 0 existing, refused [1]");
        assertThat(result.at("/refused/0/missing").isNull()).isTrue();
        JsonNode shown = reader.client()
                .get("/posts/" + find("withText").get("id").stringValue())
                .json();
        assertThat(shown.get("kind").stringValue()).isEqualTo("repost");
        assertThat(shown.get("original").isNull()).isTrue();
    }

    @Test
    void repostsOfEachOtherOrOfThemselvesAreRefused() {
        assertThat(summary(load(plainRepost("a", "b"), plainRepost("b", "a"), plainRepost("c", "c"))))
                .isEqualTo("0 added, 0 existing, refused [0, 1, 2]");
    }
}
