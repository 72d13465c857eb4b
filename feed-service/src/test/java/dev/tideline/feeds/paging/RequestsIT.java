package dev.tideline.feeds.paging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.feeds.testing.FeedServiceTest;
import dev.tideline.system.client.Reply;
import dev.tideline.system.client.User;
import dev.tideline.system.fixture.Samples;
import dev.tideline.testkit.requests.Limits;
import dev.tideline.testkit.requests.WebClients;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What the service takes and refuses, however a client sends it. */
class RequestsIT extends FeedServiceTest {
    @ParameterizedTest
    @CsvSource({
        "before, abc",
        "before, -1",
        "before, 99999999999999999999",
        "after, 1.5",
        "limit, 0",
        "limit, 101",
        "limit, ten"
    })
    void aBadParameterIsNamed(String parameter, String value) {
        reader.client().get("/feed?" + parameter + "=" + value).expectBadField(parameter);
    }

    @Test
    void emptyParametersGiveTheFirstPage() {
        long post = post(reader);

        assertThat(reader.page("before=&after=&limit=").ids()).containsExactly(post);
    }

    @Test
    void boundsAreExclusiveAndNeedNotBePosts() {
        List<Long> posts = post(reader, 3);

        assertThat(reader.page("before=" + posts.get(0) + "&after=" + posts.get(2))
                        .ids())
                .containsExactly(posts.get(1));
        assertThat(reader.page("before=" + Long.MAX_VALUE + "&after=0").ids()).isEqualTo(posts);
        assertThat(reader.page("before=0").ids()).isEmpty();
        assertThat(reader.page("after=" + Long.MAX_VALUE).ids()).isEmpty();
    }

    @Test
    void idsAreStringsSoJavaScriptCanSendNextBack() {
        List<Long> posts = post(reader, 2);

        JsonNode page = reader.client().get("/feed?limit=1").json();

        assertThat(Stream.of("/next", "/newer", "/posts/0/id", "/posts/0/author/id")
                        .map(page::at))
                .allMatch(JsonNode::isString);
        assertThat(reader.page("before=" + page.get("next").stringValue()).ids())
                .containsExactly(posts.get(1));
    }

    @Test
    void everyPageHasItsLimit() {
        new Limits(new Samples(author, post(author), reader), service.routes()).everyPageHasItsLimit();
    }

    @Test
    void aFeedIsReadOnlyBySomebodyWithAProfile() {
        service.signIn(User.newHandle()).get("/feed").expectProblem(403, "profile_required");
    }

    @Test
    void aListedOriginIsGrantedAPreflightWithoutATokenAndMayReadARefusal() {
        WebClients.checkListedOrigin(service.anybody(), "/feed", "GET");
    }

    @Test
    void aPageIsCompressedWhenAskedAndOnlyThen() throws IOException, InterruptedException {
        post(author, 20);
        Reply plain = author.client().get("/feed");
        HttpRequest.Builder request =
                HttpRequest.newBuilder(author.client().base().resolve("/feed")).header("Accept-Encoding", "gzip, br");
        author.client().headers().forEach(request::header);

        HttpResponse<InputStream> reply =
                HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofInputStream());

        assertThat(plain.headers().firstValue("Content-Encoding")).isEmpty();
        assertThat(reply.headers().firstValue("Content-Encoding")).contains("gzip");
        try (InputStream body = new GZIPInputStream(reply.body())) {
            assertThat(JsonMapper.shared().readTree(body).get("posts"))
                    .isEqualTo(plain.json().get("posts"));
        }
    }
}
