package dev.tideline.follows.users;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.follows.testing.FollowServiceTest;
import dev.tideline.system.client.Client;
import dev.tideline.system.client.Reply;
import dev.tideline.system.client.User;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublicEventsIT extends FollowServiceTest {
    @Test
    void eachChangeOfAProfileIsAnnouncedOnce() {
        String handle = User.newHandle();
        Client backend = service.actingFor("é" + handle);

        assertThat(ofRepeated(() -> backend.send("PUT", "/users/me", Map.of("handle", handle, "display_name", "A"))))
                .containsExactly(ofUser("created", backend.get("/users/me").text("id"), "é" + handle));

        String updated = ofUser("updated", backend.get("/users/me").text("id"), "é" + handle);
        assertThat(ofRepeated(() -> backend.send("PUT", "/users/me", Map.of("handle", handle))))
                .containsExactly(updated);
        for (Map<String, ?> change : List.<Map<String, ?>>of(
                Map.of("data", Map.of("a", 1)), Map.of("avatar_url", "https://example.org/a.png"))) {
            assertThat(ofRepeated(() -> backend.send("PATCH", "/users/me", change)))
                    .containsExactly(updated);
        }
        assertThat(ofRepeated(() -> backend.send("PATCH", "/users/me", Map.of("handle", reader.handle()))))
                .isEmpty();
    }

    @Test
    void soIsEachFollowAndBlock() {
        assertThat(ofRepeated(() -> reader.follow(author))).containsExactly(between("follow.created", reader, author));
        assertThat(ofRepeated(() -> reader.delete("follows", author.id())))
                .containsExactly(between("follow.deleted", reader, author));

        reader.follow(author);
        author.follow(reader);
        assertThat(ofRepeated(() -> reader.put("blocks", author.id())))
                .containsExactlyInAnyOrder(
                        between("block.created", reader, author),
                        between("follow.deleted", reader, author),
                        between("follow.deleted", author, reader));
        assertThat(ofRepeated(() -> reader.delete("blocks", author.id())))
                .containsExactly(between("block.deleted", reader, author));
        assertThat(ofRepeated(() -> reader.put("mutes", author.id()))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void deletingAnAccountAnnouncesOnlyThat(boolean byOperator) {
        reader.follow(author);
        author.follow(reader).put("blocks", signUp().id());

        List<String> events = ofRepeated(() -> {
            Reply deletion = byOperator
                    ? service.operator().send("DELETE", "/actuator/users/" + author.id())
                    : author.client().send("DELETE", "/users/me");
            deletion.expect(204);
            service.internal()
                    .send("POST", "/internal/users/" + author.id() + "/erasure")
                    .expect(200);
        });

        assertThat(events).containsExactly(ofUser("deleted", Long.toString(author.id()), author.handle()));
        assertThat(reader.client().get("/users/me").body()).contains("\"followers\":0,\"following\":0");
    }

    private static List<String> ofRepeated(Runnable request) {
        return announcedDuring(() -> {
                    request.run();
                    request.run();
                })
                .stream()
                .map(event -> event.get("type").stringValue() + " " + event.get("data"))
                .toList();
    }

    private static String ofUser(String change, String id, String subject) {
        return "user.%s {\"user_id\":\"%s\",\"subject\":\"%s\"}".formatted(change, id, subject);
    }

    private static String between(String type, User user, User target) {
        return "%s {\"user_id\":\"%d\",\"target_id\":\"%d\"}".formatted(type, user.id(), target.id());
    }
}
