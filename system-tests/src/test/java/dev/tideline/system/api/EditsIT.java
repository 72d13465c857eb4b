package dev.tideline.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.system.client.Reply;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.SystemTest;
import dev.tideline.system.fixture.Topics;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class EditsIT extends SystemTest {
    @Test
    void anEditShowsAtOnceInEveryFeedAndInRepostsAndTouchesNone() {
        long post = author.post("Frist");
        User reposter = tideline.signUp();
        reposter.client().send("POST", "/posts", Map.of("repost_of", post)).expect(201);
        reader.follow(author, reposter).page();
        tideline.awaitIdle();
        reader.page();
        long events = eventsAboutFeeds();
        long cached = tideline.cachedIds(reader);

        JsonNode edited =
                edit(author, post, "{\"text\": \"First\"}").expect(200).json();

        assertThat(tideline.cachedIds(reader)).isEqualTo(cached).isEqualTo(2);
        JsonNode feed = reader.client().get("/feed").json();
        assertThat(feed.at("/posts/1")).isEqualTo(edited).isEqualTo(feed.at("/posts/0/original"));
        assertThat(edited.get("text").stringValue()).isEqualTo("First");
        assertThat(edited.get("edited_at").stringValue())
                .isGreaterThanOrEqualTo(edited.get("created_at").stringValue());
        tideline.awaitIdle();
        assertThat(eventsAboutFeeds()).isEqualTo(events);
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

    @Test
    void aProfileIsPatchedFieldByField() {
        long post = author.post();
        reader.client().get("/posts/" + post).expect(200);
        String handle = User.newHandle();

        Reply named = author.client()
                .send("PATCH", "/users/me", Map.of("display_name", "Zoë"))
                .expect(200);
        author.client().send("PATCH", "/users/me", Map.of("handle", handle)).expect(200);

        assertThat(named.text("handle")).isEqualTo(author.handle());
        JsonNode shown = reader.client().get("/posts/" + post).json().get("author");
        assertThat(List.of(
                        shown.get("handle").stringValue(),
                        shown.get("display_name").stringValue()))
                .containsExactly(handle, "Zoë");
        assertThat(author.client()
                        .send("PATCH", "/users/me", "{\"display_name\": null}")
                        .text("display_name"))
                .isNull();
        author.client().send("PATCH", "/users/me", Map.of("handle", "")).expectBadField("handle");
        author.client()
                .send("PATCH", "/users/me", Map.of("handle", reader.handle()))
                .expectProblem(409, "handle_taken");
        User.signIn(tideline.gateway(), User.newHandle())
                .send("PATCH", "/users/me", "{}")
                .expectProblem(403, "profile_required");
    }

    private static long eventsAboutFeeds() {
        return Topics.LANES.stream()
                .filter(lane -> !lane.equals("invalidations"))
                .mapToLong(tideline.topics()::written)
                .sum();
    }

    private static Reply edit(User user, long post, String body) {
        return user.client().send("PATCH", "/posts/" + post, body);
    }
}
