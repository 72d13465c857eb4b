package dev.tideline.system.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.system.client.Client;
import dev.tideline.system.client.Reply;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.Tideline;
import dev.tideline.system.fixture.Upload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a few fictional people do through the API, so that every table gets a row and every type of event is sent.
 * {@link UpgradeIT} counts on three things in every release: Ines follows Otto, he has posted, and she does not follow
 * Tove.
 */
final class Story {
    /** Small enough for a few people to meet every limit. Images are named under an address that nothing fetches. */
    static final Map<String, String> SETTINGS = Map.ofEntries(
            Map.entry("FEED_CAP", "500"),
            Map.entry("FEED_FIRST_FILL", "3"),
            Map.entry("FEED_LARGE_AUDIENCE", "1"),
            Map.entry("FEED_BURST_POSTS", "6"),
            Map.entry("FEED_BURST_DELAY", "1d"),
            Map.entry("FEED_RATE_LIMITS_ENABLED", "false"),
            Map.entry("TIDELINE_EVENTS_ENABLED", "true"),
            Map.entry("TIDELINE_IMAGES_PUBLIC_URL", "https://images.example.org"));

    private final Tideline tideline;
    private final Client operator;
    private final User ines;
    private final User otto;
    private final User pia;
    private final User rui;
    private final User sami;
    private final User tove;
    private final List<Request> questions = new ArrayList<>();

    Story(Tideline tideline) {
        this.tideline = tideline;
        operator = tideline.operator(Tideline.FOLLOWS);
        ines = signUp("ines", "Inês d'Água 🌊");
        otto = signUp("otto", "Otto Kelp");
        pia = signUp("pia", "Pia");
        rui = signUp("rui", "");
        sami = signUp("sami", "سامي");
        tove = signUp("tove", "Tove");
    }

    /** The part whose events reach Kafka. */
    void begin() {
        relate();
        pullAuthors();
        postEveryKind();
        showPictures();
        postInBursts();
        moveIn();
        readOnTwoDevices();
        leave(signUp("uma", "Uma"));
        tideline.awaitDelivered();
        ines.scroll("limit=2");
    }

    /** The part whose work is still to do when the databases are dumped. */
    void end() {
        ask(Request.of(ines, "GET", "/posts/" + otto.post("Written while Kafka was away")));
        send(Request.of(pia, "PATCH", "/users/me").with(Map.of("display_name", "Pia Lantern")), 200);
        tove.follow(otto);
        leave(signUp("vic", "Vic"));
        send(post(tove, Map.of("repost_of", Long.toString(pia.post("Reposted at the last moment")))), 201);
    }

    /** Requests that can be repeated, and whose answers show what is stored. */
    List<Request> questions() {
        for (User user : List.of(ines, otto, pia, rui, sami, tove)) {
            ask(Request.of(user, "GET", "/users/me"));
            ask(Request.of(ines, "GET", "/users/" + user.id()));
        }
        Stream.of("/feed?limit=100", "/blocks", "/mutes", "/hidden", "/users/by-handle/OTTO")
                .forEach(path -> ask(Request.of(ines, "GET", path)));
        ask(Request.of(tove, "GET", "/feed"));
        ask(Request.of(ines, "GET", "/feed?limit=100&reposts=once&include=reposts"));
        ask(Request.of(ines, "GET", "/feed/authors/" + rui.id() + "?limit=2"));
        ask(Request.of(sami, "GET", "/users/" + ines.id()));
        ask(Request.of(sami, "PUT", "/follows/" + ines.id()));
        ask(Request.of(sami, "PATCH", "/users/me").with(Map.of("handle", "Otto")));
        askForTwoPages("/feed?limit=2", "before");
        askForTwoPages("/users/me/following?limit=2", "cursor");
        askForTwoPages("/users/" + otto.id() + "/followers?limit=2", "cursor");
        ask(Request.get(Request.OPERATOR, "/actuator/pulled"));
        ask(Request.get(Request.OPERATOR, "/actuator/threshold"));
        return questions;
    }

    private void relate() {
        ines.follow(otto, pia, rui, sami);
        otto.follow(ines, pia);
        pia.follow(otto);
        sami.follow(otto).delete("follows", otto.id());
        sami.post("Ines has blocked me, so she never sees this");
        ines.put("blocks", sami.id());
        ines.put("mutes", rui.id());
        tove.put("blocks", rui.id());
        tove.delete("blocks", rui.id());
        User quinn = signUp("quinn", "Quinn");
        otto.follow(quinn);
        quinn.makePrivate(true);
        pia.request(quinn);
        String forFollowers = "/posts/" + quinn.post("Only for my followers");
        ask(Request.of(otto, "GET", forFollowers));
        ask(Request.of(pia, "GET", forFollowers));
        ask(Request.of(quinn, "GET", "/follows/requests"));
        User spammer = signUp("spammer", "").follow(otto);
        tideline.admin().send("PUT", "/admin/suspensions?subject=spammer").expect(204);
        ask(Request.of(spammer, "GET", "/feed"));
    }

    private void pullAuthors() {
        operator.send("POST", "/actuator/threshold/50").expect(200);
        operator.send("POST", "/actuator/pulled/" + pia.id()).expect(204);
        operator.send("POST", "/actuator/pulled/" + otto.id()).expect(204);
        operator.send("DELETE", "/actuator/pulled/" + otto.id()).expect(204);
        await().until(() -> !operator.get("/actuator/pulled").body().contains(Long.toString(otto.id())));
    }

    private void postEveryKind() {
        String text = "It's \"low\" tide \\ 潮 👩‍👩‍👧\n\tcafé; -- $1 ?";
        String first = publish(post(otto, Map.of("text", text, "link", "https://example.org/tides?port=Å")), "first");
        ask(post(otto, Map.of("text", "Another body")).keyed("first"));

        String edited =
                publish(post(pia, Map.of("text", "The lamp is out", "link", "https://example.org/lamp")), "lamp");
        send(Request.of(pia, "PATCH", "/posts/" + edited).with(Map.of("text", "The lamp is lit", "link", "")), 200);
        ines.put("hidden", pia.post("Ines hides this"));

        publish(post(pia, Map.of("repost_of", first)), "repost");
        Request again = post(pia, Map.of("repost_of", first));
        send(again.keyed("repost again"), 200);
        ask(again.keyed("repost again"));
        ask(again);
        publish(post(ines, Map.of("repost_of", edited, "text", "About time")), "quote");
        undoByWayOfADeletedRepost(edited);

        String regretted = publish(post(otto, Map.of("text", "Soon deleted")), "regret");
        publish(post(ines, Map.of("repost_of", regretted, "text", "This outlives its original")), "orphan");
        send(post(pia, Map.of("repost_of", regretted)), 201);
        Request deletion = Request.of(otto, "DELETE", "/posts/" + regretted);
        send(deletion, 204);
        ask(deletion);
        ask(Request.of(ines, "GET", "/posts/" + regretted));
    }

    /** A deleted plain repost still names its original. */
    private void undoByWayOfADeletedRepost(String original) {
        String gone = post(pia, Map.of("repost_of", original))
                .sendTo(tideline)
                .expect(201)
                .text("id");
        String his = post(sami, Map.of("repost_of", original))
                .sendTo(tideline)
                .expect(201)
                .text("id");
        send(Request.of(pia, "DELETE", "/posts/" + gone), 204);
        ask(Request.of(sami, "DELETE", "/posts/" + gone + "/repost"));
        ask(Request.of(sami, "GET", "/posts/" + his));
    }

    private void showPictures() {
        publish(
                post(otto, Map.of("image_key", Upload.finished(otto, "a buoy").key(), "image_alt", "A red buoy")),
                "buoy");
        for (String picture : List.of("Otto in a cap", "Otto in a hat")) {
            String key = Upload.finished(otto, picture).key();
            send(Request.of(otto, "PATCH", "/users/me").with(Map.of("avatar_key", key)), 200);
        }
        ask(post(ines, Map.of("image_key", Upload.permitted(ines, 100).key())));
    }

    /** Rui's last post stays held back. Tove's goes through a replica that holds it only for a moment. */
    private void postInBursts() {
        IntStream.rangeClosed(1, 6).forEach(i -> rui.post("Gull number " + i));
        long heldBack = rui.post("One gull too many");
        ask(Request.of(rui, "GET", "/posts/" + heldBack));
        ask(Request.of(otto, "GET", "/posts/" + heldBack));

        String replica =
                tideline.stack().addReplica(Tideline.POSTS, Map.of("FEED_BURST_POSTS", "1", "FEED_BURST_DELAY", "4s"));
        User hasty = tove.onPort(tideline.stack().port(replica));
        hasty.post("First");
        String late = "/posts/" + hasty.post("Held back, and then released");
        tideline.stack().stop(replica);
        await().until(() -> otto.client().get(late).status() == 200);
        ask(Request.of(otto, "GET", late));
    }

    /** Wren comes from another app, and so do two old posts of Otto's. */
    private void moveIn() {
        importRows("users", """
                {"subject": "007", "handle": "wren", "avatar_url": "https://old.example/w.png", "data": {"fare": 1.10}}""");
        importRows("follows", """
                {"user": "007", "target": "otto"}""");
        importRows("posts", """
                {"external_id": "1", "author": "otto", "created_at": "2009-05-01T09:00:00Z", "data": {"fare": 1.10},
                 "images": [{"url": "https://old.example/1.png"}, {"url": "https://old.example/2.png", "alt": "Two"}]},
                {"external_id": "2", "author": "otto", "created_at": "2020-05-01T09:00:00Z", "text": "Long gone",
                 "repost_of": "0", "original_is_gone": true}""");
        ask(Request.of(ines, "GET", "/users/by-handle/wren"));
    }

    private void readOnTwoDevices() {
        List<Long> ids = ines.page().ids();
        String at = Long.toString(ids.get(2));
        send(
                Request.of(ines, "PUT", "/users/me/position").with(Map.of("at", at, "seen", Long.toString(ids.get(1)))),
                200);
        ask(Request.of(ines, "GET", "/users/me/position"));
        ask(Request.of(ines, "GET", "/feed/unread?after=" + at));
        ask(Request.of(ines, "GET", "/feed?limit=2&above=" + at));
    }

    private void importRows(String file, String rows) {
        Reply result = tideline.admin().send("POST", "/admin/" + file + "/import", "{\"rows\": [" + rows + "]}");
        assertThat(result.expect(200).json().get("refused")).isEmpty();
    }

    private void leave(User user) {
        ines.follow(user.follow(otto));
        ask(Request.of(ines, "GET", "/posts/" + user.post("Goodbye from " + user.handle())));
        send(Request.of(user, "DELETE", "/users/me"), 204);
        ask(Request.of(user, "GET", "/users/me"));
        ask(Request.of(ines, "GET", "/users/" + user.id()));
    }

    private User signUp(String handle, String displayName) {
        Client client = User.signIn(tideline.gateway(), handle);
        String id = client.send("PUT", "/users/me", Map.of("handle", handle, "display_name", displayName))
                .expect(201)
                .text("id");
        return new User(Long.parseLong(id), handle, client);
    }

    private static Request post(User author, Map<String, String> body) {
        return Request.of(author, "POST", "/posts").with(body);
    }

    /** Returns the post's ID. Its retry becomes a question. */
    private String publish(Request post, String key) {
        ask(post.keyed(key));
        return post.keyed(key).sendTo(tideline).expect(201).text("id");
    }

    private void send(Request request, int status) {
        request.sendTo(tideline).expect(status);
    }

    /** An app may hold a cursor across an upgrade. */
    private void askForTwoPages(String path, String parameter) {
        String next = ines.client().get(path).expect(200).text("next");
        ask(Request.of(ines, "GET", path));
        ask(Request.of(ines, "GET", path + "&" + parameter + "=" + next));
    }

    private void ask(Request request) {
        questions.add(request);
    }
}
