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
import org.junit.jupiter.params.provider.CsvSource;

class AvatarsIT extends FollowServiceTest {
    private static final String HOSTED = "https://example.org/é.png";
    private static final String UPLOADED = OtherDeployment.UPLOADED_AVATAR;

    @Test
    void aHostedAvatarNeedsAServerKeyAndNoBucket() {
        Client backend = service.actingFor(author.handle());

        assertThat(patch(backend, Map.of("avatar_url", HOSTED)).text("avatar_url"))
                .isEqualTo(HOSTED);

        for (Object ignored : List.of("https://example.org/other.png", "", "nonsense", 7)) {
            assertThat(patch(author.client(), Map.of("avatar_url", ignored)).text("avatar_url"))
                    .isEqualTo(HOSTED);
        }
        patch(backend, Map.of("avatar_url", "javascript:alert(1)")).expectBadField("avatar_url");
        patch(backend, Map.of("avatar_url", 7)).expectBadField("avatar_url");
        patch(backend, Map.of("avatar_url", HOSTED, "avatar_key", "k")).expectBadField("avatar_url");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hosted   | PUT   | "display_name": "A"                   | hosted
            hosted   | PUT   | "avatar_key": null                    | hosted
            hosted   | PUT   | "avatar_url": null                    | none
            hosted   | PUT   | "avatar_key": "k"                     | uploaded
            hosted   | PATCH | "display_name": "A"                   | hosted
            hosted   | PATCH | "avatar_key": null                    | none
            hosted   | PATCH | "avatar_url": ""                      | none
            hosted   | PATCH | "avatar_key": "k", "avatar_url": null | uploaded
            uploaded | PUT   | "display_name": "A"                   | none
            uploaded | PUT   | "avatar_key": "k"                     | uploaded
            uploaded | PUT   | "avatar_url": "UPLOADED"              | uploaded
            uploaded | PATCH | "display_name": "A"                   | uploaded
            uploaded | PATCH | "avatar_url": null                    | none
            uploaded | PATCH | "avatar_url": "HOSTED"                | hosted
            """)
    void oneKindReplacesTheOther(String before, String method, String fields, String after) {
        User user = OtherDeployment.signUp();
        Client backend = OtherDeployment.service.actingFor(user.handle());
        patch(backend, before.equals("hosted") ? Map.of("avatar_url", HOSTED) : Map.of("avatar_key", "k"))
                .expect(200);

        String sent = fields.replace("UPLOADED", UPLOADED).replace("HOSTED", HOSTED);
        Reply reply = backend.send(method, "/users/me", "{\"handle\": \"%s\", %s}".formatted(user.handle(), sent));

        assertThat(reply.expect(200).text("avatar_url"))
                .isEqualTo(Map.of("hosted", HOSTED, "uploaded", UPLOADED).get(after));
        // post-service removes an image unless this lists it.
        assertThat(OtherDeployment.service
                        .internal()
                        .send("POST", "/internal/avatars", "[\"" + user.id() + "\"]")
                        .body())
                .isEqualTo(after.equals("uploaded") ? "[\"copy\"]" : "[]");
    }

    private static Reply patch(Client client, Map<String, ?> body) {
        return client.send("PATCH", "/users/me", body);
    }
}
