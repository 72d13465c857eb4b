package dev.tideline.follows.users;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.follows.testing.FollowServiceTest;
import dev.tideline.follows.testing.OtherDeployment;
import dev.tideline.system.client.Client;
import dev.tideline.system.client.Reply;
import dev.tideline.system.client.User;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DataIT extends FollowServiceTest {
    private static final String DATA = "{\"z\":12345678901234567890,\"a\":[1.10,1e400,-0,null],\"é\":\"\\u0000\"}";

    @Test
    void valuesComeBackExactlyOnEveryPath() {
        reader.follow(author);

        Reply saved = patch(author.client(), DATA);

        assertThat(List.of(
                        saved,
                        reader.client().get("/users/by-handle/" + author.handle()),
                        reader.client().get("/users?ids=" + author.id()),
                        reader.client().get("/users/me/following"),
                        service.admin().get("/admin/users?ids=" + author.id()),
                        service.admin().get("/admin/users/export?subject=" + author.handle()),
                        service.internal().send("POST", "/internal/profiles", "[\"" + author.id() + "\"]")))
                .allSatisfy(reply -> assertThat(reply.expect(200).body()).contains("\"data\":" + DATA));
    }

    @Test
    void itIsReplacedWholeAndKeptWhenAbsent() {
        patch(author.client(), DATA).expect(200);
        patch(author.client(), "{ \"b\": 1 }").expect(200);

        for (String method : List.of("PUT", "PATCH")) {
            assertThat(author.client()
                            .send(method, "/users/me", Map.of("handle", author.handle()))
                            .body())
                    .contains("\"data\":{\"b\":1},");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "\"\""})
    void itIsCleared(String unset) {
        patch(author.client(), DATA).expect(200);

        assertThat(patch(author.client(), unset).expect(200).body()).contains("\"data\":null");
    }

    @Test
    void itIsAnObjectOfTwoKibibytes() {
        patch(author.client(), "{\"a\":\"" + "é".repeat(1020) + "\"}").expect(200);
        patch(author.client(), "{\"ab\":\"" + "é".repeat(1020) + "\"}").expectBadField("data");
        patch(author.client(), "[1]").expectBadField("data");
    }

    @Test
    void aDeploymentCanKeepItForItsBackend() {
        User user = OtherDeployment.signUp();
        patch(user.client(), "{}").expectProblem(403, "forbidden");
        patch(user.client(), "null").expect(200);

        patch(OtherDeployment.service.actingFor(user.handle()), DATA).expect(200);

        patch(user.client(), "null").expectProblem(403, "forbidden");
        assertThat(user.client()
                        .send("PUT", "/users/me", Map.of("handle", user.handle()))
                        .body())
                .contains(DATA);
    }

    @Test
    void deletingTheAccountBlanksAllThatWasHers() {
        User user = OtherDeployment.signUp();
        OtherDeployment.service
                .actingFor(user.handle())
                .send("PUT", "/users/me", """
                        {"handle": "é%s", "data": %s, "avatar_url": "https://example.org/a"}
                        """.formatted(user.handle(), DATA))
                .expect(200);

        user.client().send("DELETE", "/users/me").expect(204);

        assertThat(OtherDeployment.database.text(
                        "select concat(subject, handle, folded_handle, data, hosted_avatar) from users where id = ?",
                        user.id()))
                .isEqualTo("~" + user.id());
    }

    private static Reply patch(Client client, String data) {
        return client.send("PATCH", "/users/me", "{\"data\": " + data + "}");
    }
}
