package dev.tideline.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.system.client.Client;
import dev.tideline.system.client.Page;
import dev.tideline.system.client.Reply;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.Concurrently;
import dev.tideline.system.fixture.SystemTest;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class RepostsIT extends SystemTest {
    private final User reposter = tideline.signUp();
    private final long post = author.post("The original");

    @Test
    void aRepostOfAPlainRepostPointsAtTheOriginalAndOneWithTextNestsOneLevel() {
        long plain = idOf(repost(reposter, post, "").expect(201));
        long withText = idOf(repost(reposter, plain, "Look").expect(201));

        JsonNode ofPlain = repost(reader, plain, "").expect(201).json();
        JsonNode ofText = repost(reader, withText, "").expect(201).json();

        assertThat(ofPlain.get("kind").stringValue()).isEqualTo("repost");
        assertThat(ofPlain.get("original"))
                .isEqualTo(reader.client().get("/posts/" + post).json());
        assertThat(Page.Entry.of(ofText).original()).isEqualTo(new Page.Entry(withText, reposter.id(), "Look", null));
    }

    @Test
    void aUserHasOnePlainRepostOfAPostAlsoWhenRequestsRaceAndCanUndoIt() {
        List<Reply> replies = Concurrently.run(8, i -> repost(reposter, post, ""));

        assertThat(replies.stream().map(Reply::status)).containsOnly(200, 201).containsOnlyOnce(201);
        assertThat(reposter.scroll())
                .containsExactlyElementsOf(
                        replies.stream().map(RepostsIT::idOf).distinct().toList());
        long withText = idOf(repost(reposter, post, "Again").expect(201));
        for (int times = 0; times < 2; times++) {
            reposter.client().send("DELETE", "/posts/" + post + "/repost").expect(204);
        }
        assertThat(reposter.scroll()).containsExactly(withText);
        reposter.delete("posts", idOf(repost(reposter, post, "").expect(201)));
        repost(reposter, post, "").expect(201);
    }

    @Test
    void aRepostIsUndoneByWayOfAnothersThatIsGone() {
        long others = idOf(repost(reposter, post, ""));
        repost(reader, others, "").expect(201);
        reposter.delete("posts", others);

        reader.client().send("DELETE", "/posts/" + others + "/repost").expect(204);

        assertThat(reader.scroll()).isEmpty();
        assertThat(tideline.posts().number("select count(*) from plain_reposts where original_id = ?", post))
                .isZero();
    }

    @Test
    void aPlainRepostThatAnEarlierVersionHasDeletedCanBeMadeAgain() {
        long first = idOf(repost(reposter, post, ""));
        tideline.posts().run("update posts set deleted_at = now() where id = ?", first);

        assertThat(idOf(repost(reposter, post, "").expect(201))).isGreaterThan(first);
    }

    @Test
    void aKeyGivesTheSameStatusAgainEvenWhenTheOriginalIsGone() {
        Function<String, Reply> send =
                key -> reposter.client().with("Idempotency-Key", key).send("POST", "/posts", Map.of("repost_of", post));
        long made = idOf(send.apply("first").expect(201));
        send.apply("second").expect(200);

        author.delete("posts", post);

        assertThat(List.of(
                        idOf(send.apply("first").expect(201)),
                        idOf(send.apply("second").expect(200))))
                .containsOnly(made);
        send.apply("third").expectProblem(404, "not_found");
    }

    @ParameterizedTest
    @ValueSource(strings = {"deleted", "hidden", "muted", "blocked", "blocking", "account deleted"})
    void withoutItsOriginalAPlainRepostVanishesAndOneWithTextStays(String how) {
        long plain = idOf(repost(reposter, post, ""));
        long withText = idOf(repost(reposter, post, "Look"));
        assertThat(reader.follow(reposter).scroll()).containsExactly(withText, plain);

        switch (how) {
            case "deleted" -> author.delete("posts", post);
            case "hidden" -> reader.put("hidden", post);
            case "muted" -> reader.put("mutes", author.id());
            case "blocked" -> reader.put("blocks", author.id());
            case "blocking" -> author.put("blocks", reader.id());
            default -> author.client().send("DELETE", "/users/me").expect(204);
        }

        assertThat(reader.page().posts()).containsExactly(new Page.Entry(withText, reposter.id(), "Look", null));
        boolean onlyInFeeds = how.equals("hidden") || how.equals("muted");
        reader.client().get("/posts/" + plain).expect(onlyInFeeds ? 200 : 404);
        repost(reader, post, "").expect(onlyInFeeds ? 201 : 404);
    }

    @Test
    void aRepostAddsOnlyTextAndStaysPlainOrNot() {
        Client client = reposter.client();
        long plain = idOf(repost(reposter, post, ""));
        long withText = idOf(repost(reposter, post, "Look"));

        client.send("POST", "/posts", Map.of("repost_of", post, "link", "https://example.org"))
                .expectBadField("link");
        for (Object notAnId : List.of("abc", -1, 2.5E18, true, List.of(post))) {
            client.send("POST", "/posts", Map.of("repost_of", notAnId)).expectBadField("repost_of");
        }
        client.send("PATCH", "/posts/" + plain, Map.of("text", "Look")).expectBadField("text");
        client.send("PATCH", "/posts/" + withText, Map.of("text", "")).expectBadField("text");
        assertThat(Page.Entry.of(client.send("PATCH", "/posts/" + withText, Map.of("text", "See"))
                        .expect(200)
                        .json()))
                .isEqualTo(new Page.Entry(
                        withText, reposter.id(), "See", new Page.Entry(post, author.id(), "The original", null)));
    }

    @Test
    void aKindFromALaterVersionIsSkippedAndBreaksNoPage() {
        long poll = author.post();
        long newest = author.post();
        repost(author, poll, "").expect(201);
        tideline.awaitIdle();

        tideline.posts().run("update posts set kind = 'poll', details = '{\"options\": [1, 2]}' where id = ?", poll);
        tideline.redis().del("post:" + poll);

        assertThat(reader.follow(author).pages("limit=2")).map(Page::ids).containsExactly(List.of(newest, post));
        reader.client().get("/posts/" + poll).expectProblem(404, "not_found");
        assertThat(tideline.redis().get("post:" + poll))
                .as("cached whole, for a version that knows it")
                .contains("poll", "options");
    }

    private static Reply repost(User user, long post, String text) {
        return user.client().send("POST", "/posts", Map.of("repost_of", Long.toString(post), "text", text));
    }

    private static long idOf(Reply reply) {
        return Long.parseLong(reply.text("id"));
    }
}
