package dev.tideline.follows.directory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.follows.testing.FollowServiceTest;
import dev.tideline.follows.testing.OtherDeployment;
import dev.tideline.system.client.Reply;
import dev.tideline.system.client.User;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LookupsIT extends FollowServiceTest {
    @Test
    void aUserGetsThoseSheMaySeeInTheOrderAsked() {
        User blocker = signUp();
        User blocked = signUp();
        User gone = signUp();
        blocker.put("blocks", reader.id());
        reader.follow(author).put("blocks", blocked.id());
        gone.client().send("DELETE", "/users/me").expect(204);

        Reply reply = reader.client().get("/users?ids=1," + idsOf(blocked, blocker, reader, gone, author, reader));

        assertThat(reply.expect(200).json().get("users"))
                .containsExactlyElementsOf(Stream.of(blocked, reader, author)
                        .map(user -> reader.client().get("/users/" + user.id()).json())
                        .toList());
    }

    @Test
    void theBackendFindsUsersByIdOrSubject() {
        String subject = "auth0|a,b+/é" + author.handle();
        User odd = User.signUp(service.signIn(subject), User.newHandle());
        String encoded = URLEncoder.encode(subject, UTF_8);

        assertThat(subjectsAt("ids=1," + idsOf(odd, reader))).containsExactly(subject, reader.handle());
        assertThat(subjectsAt("subject=" + encoded)).containsExactly(subject);
        assertThat(subjectsAt("subject=" + encoded + "&subject=nobody&subject=" + reader.handle()))
                .containsExactly(subject, reader.handle());
        assertThat(service.admin().get("/admin/users?ids=" + odd.id()).body()).contains("\"suspended\":false");

        odd.client().send("DELETE", "/users/me").expect(204);
        assertThat(subjectsAt("subject=" + encoded)).isEmpty();
        assertThat(subjectsAt("ids=" + odd.id())).isEmpty();
    }

    @Test
    void aBadListIsRefused() {
        for (String query : List.of("", "ids=1,x", "ids=1" + ",1".repeat(100))) {
            reader.client().get("/users?" + query).expectBadField("ids");
            service.admin().get("/admin/users?" + query).expectBadField("ids");
        }
        service.admin().get("/admin/users?ids=1&subject=a").expectBadField("ids");
        service.admin().get("/admin/users?subject=%00").expectBadField("subject");
        service.admin().get("/admin/users?subject=a" + "&subject=a".repeat(100)).expectBadField("subject");
    }

    @Test
    void tokensAndTheBackendMeetUnderTheIdentityIssuer() {
        User user = OtherDeployment.signUp();

        assertThat(OtherDeployment.database.text("select issuer from users where id = ?", user.id()))
                .isEqualTo(OtherDeployment.IDENTITY_ISSUER);
        assertThat(List.of(
                        user.client().get("/users/me"),
                        OtherDeployment.service.actingFor(user.handle()).get("/users/me"),
                        OtherDeployment.service.admin().get("/admin/users?subject=" + user.handle())))
                .allSatisfy(reply -> assertThat(reply.body()).contains("\"id\":\"" + user.id() + "\""));
    }

    private static List<String> subjectsAt(String query) {
        return service.admin().get("/admin/users?" + query).expect(200).json().findValuesAsString("subject");
    }

    private static String idsOf(User... users) {
        return Stream.of(users).map(user -> Long.toString(user.id())).collect(Collectors.joining(","));
    }
}
