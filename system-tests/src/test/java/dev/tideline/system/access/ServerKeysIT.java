package dev.tideline.system.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.system.client.Client;
import dev.tideline.system.client.Page;
import dev.tideline.system.client.RawRequest;
import dev.tideline.system.client.Reply;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.SystemTest;
import dev.tideline.system.fixture.Tideline;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every service does with a server key. {@link AccessIT} tries it on each route. */
class ServerKeysIT extends SystemTest {

    @ParameterizedTest
    @ValueSource(strings = {"007", "auth0|5f7c/é", "a+b c,d%", "用户😀"})
    void aKeyAndHerOwnTokenAreTheSameUser(String start) {
        String subject = start + User.newHandle();
        User byKey = User.signUp(tideline.admin().actingFor(subject), User.newHandle());

        long post = byKey.post();

        Client byToken = User.signIn(tideline.gateway(), subject);
        assertThat(Page.of(byToken.get("/feed")).ids()).containsExactly(post);
        assertThat(byKey.page().ids()).containsExactly(post);
    }

    @Test
    void aSubjectThatNeedsNoEncodingMayComeAsItIs() {
        String subject = "auth0|a+b@example.org/" + User.newHandle();
        User user = User.signUp(User.signIn(tideline.gateway(), subject), User.newHandle());

        Reply me = tideline.admin().with("Tideline-User", subject).get("/users/me");

        assertThat(me.expect(200).text("handle")).isEqualTo(user.handle());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "100%", "%zz", "ren%E9e", "renée", "%00", "%ED%A0%80"})
    void aSubjectThatCouldOnlyBeGuessedAtIsRefused(String sent) {
        RawRequest.of(tideline.admin(), "GET", "/users/me")
                .with("Tideline-User", RawRequest.bytesOf(sent))
                .sendTo(tideline.stack().port(Tideline.FOLLOWS))
                .expectBadField("Tideline-User");
    }

    @Test
    void aChangeIsLoggedWithItsKeysLabelAndNoLogHasTheKey() {
        long post = author.post();

        tideline.admin().send("DELETE", "/admin/posts/" + post).expect(204);

        Matcher label =
                Pattern.compile("logged as \\[(\\w+)").matcher(tideline.stack().log(Tideline.POSTS));
        assertThat(label.find()).isTrue();
        await().untilAsserted(() -> assertThat(tideline.stack().log(Tideline.POSTS))
                .contains("Server key %s sent DELETE /admin/posts/%d, and got 204".formatted(label.group(1), post)));
        assertThat(Stream.concat(Tideline.SERVICES.stream(), Stream.of("gateway"))
                        .map(tideline.stack()::log))
                .noneMatch(log -> log.contains(tideline.stack().serverKey()));
    }
}
