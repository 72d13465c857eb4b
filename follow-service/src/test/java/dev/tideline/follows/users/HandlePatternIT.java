package dev.tideline.follows.users;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.follows.testing.OtherDeployment;
import dev.tideline.system.client.Reply;
import dev.tideline.system.client.User;
import java.net.URLEncoder;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HandlePatternIT {
    private final User owner = OtherDeployment.signUp();
    private final User other = OtherDeployment.signUp();

    @ParameterizedTest
    @CsvSource({"Zoë.b, ZOË.B", "Straße, STRASSE", "MASSE, Maße", "a+b@example.org, A+B@Example.org", "~なまえ ?#, ~なまえ ?#"
    })
    void aHandleIsUniqueAndFoundInAnyLetterCase(String handle, String twin) {
        rename(owner, handle).expect(200);

        assertThat(find(twin).expect(200).text("handle")).isEqualTo(handle);
        rename(other, twin).expectProblem(409, "handle_taken");
        OtherDeployment.service
                .signIn(User.newHandle())
                .send("PUT", "/users/me", Map.of("handle", twin))
                .expectProblem(409, "handle_taken");

        rename(owner, owner.handle()).expect(200);
        rename(other, twin).expect(200);
    }

    @Test
    void aDeletedAccountsPlaceholderIsNeitherTakenNorFound() {
        rename(other, "~" + owner.id()).expectBadField("handle");

        owner.client().send("DELETE", "/users/me").expect(204);

        find("~" + owner.id()).expectProblem(404, "not_found");
    }

    @Test
    void aHandleOutlastsThePatternUnderWhichItWasTaken() {
        OtherDeployment.database.run("update users set handle = 'old!' where id = ?", owner.id());

        rename(owner, "old!").expect(200);
        find("OLD!").expect(200);
        rename(owner, "new!").expectBadField("handle");
    }

    private static Reply rename(User user, String handle) {
        return user.client().send("PUT", "/users/me", Map.of("handle", handle));
    }

    private Reply find(String handle) {
        return other.client()
                .get("/users/by-handle/" + URLEncoder.encode(handle, UTF_8).replace("+", "%20"));
    }
}
