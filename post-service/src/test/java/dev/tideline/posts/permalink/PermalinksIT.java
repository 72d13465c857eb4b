package dev.tideline.posts.permalink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.posts.testing.PostServiceTest;
import dev.tideline.system.client.Reply;
import dev.tideline.system.client.User;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PermalinksIT extends PostServiceTest {
    @Test
    void aPostIsReadOnlyBySomebodyWithAProfile() {
        service.signIn(User.newHandle()).get("/posts/1").expectProblem(403, "profile_required");
    }

    @Test
    void aBlockHidesThePostsOfEachFromTheOther() {
        long mine = reader.post();
        long his = author.post();

        people.block(reader, author);

        author.client().get("/posts/" + mine).expectProblem(404, "not_found");
        reader.client().get("/posts/" + his).expectProblem(404, "not_found");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                        | Old | https://example.org/old | false
            {"text": "Old", "mood": 1}                | Old | https://example.org/old | false
            {"text": "New"}                           | New | https://example.org/old | true
            {"text": null}                            |     | https://example.org/old | true
            {"link": ""}                              | Old |                         | true
            {"text": "", "link": "https://a.example"} |     | https://a.example       | true
            """)
    void anAbsentFieldIsKeptAndAnUnsetOneCleared(
            String body, @Nullable String text, @Nullable String link, boolean isEdited) {
        long post = Long.parseLong(author.client()
                .send("POST", "/posts", Map.of("text", "Old", "link", "https://example.org/old"))
                .text("id"));

        Reply reply = author.client()
                .with("Content-Type", "application/merge-patch+json")
                .send("PATCH", "/posts/" + post, body)
                .expect(200);

        assertThat(reply.text("text")).isEqualTo(text);
        assertThat(reply.text("link")).isEqualTo(link);
        assertThat(reply.json().get("edited_at").isString()).isEqualTo(isEdited);
        assertThat(reader.client().get("/posts/" + post).json()).isEqualTo(reply.json());
    }

    @Test
    void aRefusedEditChangesNothing() {
        long post = author.post("Mine");

        edit(reader, post, "{\"text\": \"Yours\"}").expectProblem(403, "forbidden");
        edit(author, post, "{\"text\": null}").expectBadField("text");
        edit(author, post, "{\"text\": 5}").expectBadField("text");
        edit(author, post, "{\"text\": {\"value\": \"a\"}}").expectBadField("text");
        edit(author, post, "{\"text\": \"" + "a".repeat(501) + "\"}").expectBadField("text");
        edit(author, post, "{\"text\": \"New\", \"link\": \"ftp://a\"}").expectBadField("link");

        assertThat(author.client().get("/posts/" + post).text("text")).isEqualTo("Mine");
        author.delete("posts", post);
        edit(author, post, "{\"text\": \"Back\"}").expectProblem(404, "not_found");
    }

    private static Reply edit(User user, long post, String body) {
        return user.client().send("PATCH", "/posts/" + post, body);
    }
}
