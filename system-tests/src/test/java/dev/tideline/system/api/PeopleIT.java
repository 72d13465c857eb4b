package dev.tideline.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.system.client.Client;
import dev.tideline.system.client.Reply;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.Concurrently;
import dev.tideline.system.fixture.SystemTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class PeopleIT extends SystemTest {
    @Test
    void aNewcomerMakesAProfileAndReplacesIt() {
        String handle = User.newHandle();
        Client newcomer = User.signIn(tideline.gateway(), handle);
        for (String path : List.of("/feed", "/users/me", "/blocks", "/posts/1")) {
            newcomer.get(path).expectProblem(403, "profile_required");
        }

        Reply created = newcomer.send("PUT", "/users/me", Map.of("handle", handle, "display_name", "Zoë <b>"))
                .expect(201);

        assertThat(created.body()).isEqualTo("""
                {"id":"%s","handle":"%s","display_name":"Zoë <b>","avatar_url":null,"followers":0,"following":0,"relationship":null}""".formatted(created.text("id"), handle));
        assertThat(newcomer.send("POST", "/posts", Map.of("text", "Hi"))
                        .expect(201)
                        .json()
                        .at("/author/display_name")
                        .stringValue())
                .isEqualTo("Zoë <b>");

        newcomer.send("PUT", "/users/me", Map.of("handle", handle + "_2")).expect(200);

        JsonNode shown = newcomer.get("/feed").expect(200).json().at("/posts/0/author");
        assertThat(shown.get("handle").stringValue()).isEqualTo(handle + "_2");
        assertThat(shown.get("display_name").isNull()).isTrue();
    }

    @Test
    void aDoubleTapOnSignUpMakesOneUser() {
        String handle = User.newHandle();
        Client newcomer = User.signIn(tideline.gateway(), handle);

        List<Reply> replies = Concurrently.run(8, i -> newcomer.send("PUT", "/users/me", Map.of("handle", handle)));

        assertThat(replies).extracting(Reply::status).containsOnly(200, 201).containsOnlyOnce(201);
    }

    @Test
    void aHandleIsUniqueAndFoundWhateverItsLetterCase() {
        String shouted = author.handle().toUpperCase(Locale.ROOT);

        assertThat(reader.client()
                        .get("/users/by-handle/" + shouted)
                        .expect(200)
                        .text("handle"))
                .isEqualTo(author.handle());
        reader.client().send("PUT", "/users/me", Map.of("handle", shouted)).expectProblem(409, "handle_taken");
        reader.client().get("/users/by-handle/no%20such").expectProblem(404, "not_found");
    }

    @ParameterizedTest
    @ValueSource(strings = {"followers", "following", "me"})
    void aHandleMayLookLikeARoute(String handle) {
        author.client().send("PUT", "/users/me", Map.of("handle", handle)).expect(200);

        assertThat(reader.client().get("/users/by-handle/" + handle).expect(200).text("id"))
                .isEqualTo(Long.toString(author.id()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "two words", "zoë", "line\n", "a234567890123456789012345678901"})
    void aBadHandleIsRefused(String handle) {
        reader.client().send("PUT", "/users/me", Map.of("handle", handle)).expectBadField("handle");
    }

    @Test
    void countsStayRightWhenRequestsRepeatAndCross() {
        Concurrently.run(8, i -> i % 2 == 0 ? reader.follow(author) : author.follow(reader));

        assertThat(reader.client().get("/users/" + author.id()).body())
                .contains(
                        "\"followers\":1,\"following\":1,\"relationship\":{\"following\":true,\"followed_by\":true,\"blocked\":false,\"muted\":false}");

        reader.delete("follows", author.id());
        reader.delete("follows", author.id());

        assertThat(reader.client().get("/users/" + author.id()).body()).contains("\"followers\":0,\"following\":1");
        assertThat(reader.client().get("/users/me").body()).contains("\"followers\":1,\"following\":0");
    }

    @Test
    void listsAreNewestFirstAndPageWithoutRepeats() {
        List<User> others = Stream.generate(tideline::signUp).limit(4).toList();
        for (User other : others) {
            other.follow(author);
            author.follow(other).put("mutes", other.id());
            reader.put("blocks", other.id());
            reader.put("hidden", other.id());
        }
        List<List<String>> pages = Stream.of(List.of(3, 2), List.of(1, 0))
                .map(page -> page.stream()
                        .map(i -> Long.toString(others.get(i).id()))
                        .toList())
                .toList();

        assertThat(pages(reader, "/users/" + author.id() + "/followers")).isEqualTo(pages);
        assertThat(pages(reader, "/users/" + author.id() + "/following")).isEqualTo(pages);
        assertThat(pages(author, "/users/me/following")).isEqualTo(pages);
        assertThat(pages(author, "/mutes")).isEqualTo(pages);
        assertThat(pages(reader, "/blocks")).isEqualTo(pages);
        assertThat(pages(reader, "/hidden")).isEqualTo(pages);
        reader.client().get("/blocks?cursor=abc").expectBadField("cursor");
        reader.client().get("/hidden?limit=0").expectBadField("limit");
    }

    @Test
    void aBlockEndsBothFollowsAndHidesTheBlocker() {
        User friend = tideline.signUp();
        reader.follow(author, friend);
        author.follow(reader);
        long mine = reader.post();
        long his = author.post();

        reader.put("blocks", author.id());

        assertThat(reader.client().get("/users/" + author.id()).expect(200).body())
                .contains(
                        "\"followers\":0,\"following\":0,\"relationship\":{\"following\":false,\"followed_by\":false,\"blocked\":true,");
        for (String path : List.of(
                "/users/" + reader.id(),
                "/users/by-handle/" + reader.handle(),
                "/users/" + reader.id() + "/following",
                "/posts/" + mine)) {
            author.client().get(path).expectProblem(404, "not_found");
        }
        reader.client().get("/posts/" + his).expectProblem(404, "not_found");
        assertThat(pages(author, "/users/" + friend.id() + "/followers")).containsExactly(List.of());
        author.client().send("PUT", "/follows/" + reader.id()).expectProblem(403, "blocked");
        reader.client().send("PUT", "/follows/" + author.id()).expectProblem(403, "blocked");
        author.put("blocks", reader.id());
        assertThat(pages(author, "/blocks")).containsExactly(List.of(Long.toString(reader.id())));
    }

    @ParameterizedTest
    @ValueSource(strings = {"/follows/", "/blocks/", "/mutes/"})
    void aRelationNeedsAnotherUser(String route) {
        reader.client().send("PUT", route + reader.id()).expectBadField("user_id");
        reader.client().send("DELETE", route + reader.id()).expectBadField("user_id");
        reader.client().send("PUT", route + "abc").expectBadField("user_id");
        reader.client().send("PUT", route + "1").expectProblem(404, "not_found");
        reader.client().send("DELETE", route + "1").expect(204);
    }

    @Test
    void oneTooManyIsRefusedAndARepeatIsNot() {
        tideline.people()
                .run("insert into hidden_posts (user_id, target_id) select ?, generate_series(1, 5999)", reader.id());
        reader.put("hidden", 6000);
        reader.put("hidden", 6000);

        reader.client().send("PUT", "/hidden/6001").expectProblem(409, "limit_reached");

        assertThat(reader.client().get("/hidden?limit=1").body()).startsWith("{\"post_ids\":[\"6000\"]");
    }

    private static List<List<String>> pages(User viewer, String path) {
        List<List<String>> pages = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonNode page = viewer.client()
                    .get(path + "?limit=2&cursor=" + cursor)
                    .expect(200)
                    .json();
            pages.add(
                    page.has("users")
                            ? page.get("users").findValuesAsString("id")
                            : page.get("post_ids")
                                    .valueStream()
                                    .map(JsonNode::stringValue)
                                    .toList());
            cursor = page.required("next").stringValue();
        }
        return pages;
    }
}
