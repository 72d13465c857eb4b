package dev.tideline.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.system.client.User;
import dev.tideline.system.fixture.SystemTest;
import dev.tideline.system.fixture.Topics;
import java.util.Map;
import org.junit.jupiter.api.Test;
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

        JsonNode edited = author.client()
                .send("PATCH", "/posts/" + post, Map.of("text", "First"))
                .expect(200)
                .json();

        assertThat(tideline.cachedIds(reader)).isEqualTo(cached).isEqualTo(2);
        JsonNode feed = reader.client().get("/feed").json();
        assertThat(feed.at("/posts/1")).isEqualTo(edited).isEqualTo(feed.at("/posts/0/original"));
        assertThat(edited.get("text").stringValue()).isEqualTo("First");
        assertThat(edited.get("edited_at").stringValue())
                .isGreaterThanOrEqualTo(edited.get("created_at").stringValue());
        tideline.awaitIdle();
        assertThat(eventsAboutFeeds()).isEqualTo(events);
    }

    private static long eventsAboutFeeds() {
        return Topics.LANES.stream()
                .filter(lane -> !lane.equals("invalidations"))
                .mapToLong(tideline.topics()::written)
                .sum();
    }
}
