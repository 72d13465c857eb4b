package dev.tideline.posts.reposts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.posts.testing.PostServiceTest;
import dev.tideline.system.client.Client;
import dev.tideline.system.client.Page;
import dev.tideline.system.client.Reply;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.Concurrently;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class RepostsIT extends PostServiceTest {
    private final User reposter = signUp();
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
        assertThat(postsBy(reposter))
                .containsExactlyElementsOf(
                        replies.stream().map(RepostsIT::idOf).distinct().toList());
        long withText = idOf(repost(reposter, post, "Again").expect(201));
        for (int times = 0; times < 2; times++) {
            reposter.client().send("DELETE", "/posts/" + post + "/repost").expect(204);
        }
        assertThat(postsBy(reposter)).containsExactly(withText);
        reposter.delete("posts", idOf(repost(reposter, post, "").expect(201)));
        repost(reposter, post, "").expect(201);
    }

    @Test
    void aRepostIsUndoneByWayOfAnothersThatIsGone() {
        long others = idOf(repost(reposter, post, ""));
        repost(reader, others, "").expect(201);
        reposter.delete("posts", others);

        reader.client().send("DELETE", "/posts/" + others + "/repost").expect(204);

        assertThat(postsBy(reader)).isEmpty();
        assertThat(database.number("select count(*) from plain_reposts where original_id = ?", post))
                .isZero();
    }

    @Test
    void aPlainRepostThatAnEarlierVersionHasDeletedCanBeMadeAgain() {
        long first = idOf(repost(reposter, post, ""));
        database.run("update posts set deleted_at = now() where id = ?", first);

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
    void aRepostAgainstTheUndoOfAnEarlierOne() {

        Supplier<Reply> repost = () -> reader.client().send("POST", "/posts", Map.of("repost_of", post));
        String earlier = repost.get().expect(201).text("id");

        // The second repost has seen that the first is alive, and reads it only after the undo has deleted it.
        List<CompletableFuture<Reply>> replies = database.whileHolding(
                "select from plain_reposts where post_id = " + earlier + " for update",
                () -> List.of(
                        database.stall("insert into plain_reposts", repost),
                        database.stall(
                                "delete from plain_reposts",
                                () -> reader.client().send("DELETE", "/posts/" + post + "/repost"))));

        replies.get(1).join().expect(204);
        long later = Long.parseLong(replies.get(0).join().expect(201).text("id"));
        assertThat(postsBy(reader)).containsExactly(later);
    }

    @ParameterizedTest
    @ValueSource(strings = {"deleted", "hidden", "muted", "blocked", "blocking", "account deleted"})
    void anOriginalThatIsGoneCannotBeReachedByAPlainRepostOrRepostedAgain(String how) {
        long plain = idOf(repost(reposter, post, ""));
        reader.client().get("/posts/" + plain).expect(200);

        switch (how) {
            case "deleted" -> author.delete("posts", post);
            case "hidden" -> people.hide(reader, post);
            case "muted" -> people.mute(reader, author);
            case "blocked" -> people.block(reader, author);
            case "blocking" -> people.block(author, reader);
            default -> people.delete(author);
        }

        boolean onlyInFeeds = how.equals("hidden") || how.equals("muted");
        reader.client().get("/posts/" + plain).expect(onlyInFeeds ? 200 : 404);
        repost(reader, post, "").expect(onlyInFeeds ? 201 : 404);
    }

    @Test
    void aKindFromALaterVersionIsNotShownButIsHandedOnWhole() {
        long poll = author.post();
        repost(author, poll, "").expect(201);
        database.run("update posts set kind = 'poll', details = '{\"options\": [1, 2]}' where id = ?", poll);
        service.redis().del("post:" + poll);

        reader.client().get("/posts/" + poll).expectProblem(404, "not_found");

        assertThat(service.internal()
                        .send("POST", "/internal/posts", "[\"" + poll + "\"]")
                        .expect(200)
                        .body())
                .contains("poll", "options");
    }

    private static Reply repost(User user, long post, String text) {
        return user.client().send("POST", "/posts", Map.of("repost_of", Long.toString(post), "text", text));
    }

    private static long idOf(Reply reply) {
        return Long.parseLong(reply.text("id"));
    }
}
