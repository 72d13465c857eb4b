package dev.tideline.posts.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.posts.testing.PostServiceTest;
import dev.tideline.system.client.Client;
import dev.tideline.system.client.RawRequest;
import dev.tideline.system.client.Reply;
import dev.tideline.system.fixture.Samples;
import dev.tideline.system.fixture.Upload;
import dev.tideline.testkit.requests.Limits;
import dev.tideline.testkit.requests.Spellings;
import dev.tideline.testkit.requests.WebClients;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the service takes and refuses, however a client sends it. */
class RequestsIT extends PostServiceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            text      | {}
            text      | {"text": "", "link": null}
            text      | {"text": 1.10}
            text      | {"text": ["a"]}
            text      | {"text": "a\\u0000"}
            text      | {"text": "a\\ud83d"}
            link      | {"text": "a", "link": "javascript:alert(1)"}
            image_key | {"text": "a", "image_key": "picture"}
            data      | {"data": [1]}
            images    | {"images": {"key": "a"}}
            images    | {"images": [{"key": "a"}, {"key": "a"}, {"key": "a"}, {"key": "a"}, {"key": "a"}]}
            images    | {"images": [{"key": "a"}], "repost_of": 1}
            images[0] | {"images": [null]}
            images[1] | {"images": [{"key": "a"}, {"key": "a", "url": "https://example.org"}]}
            image_key | {"images": [{"key": "a"}], "image_key": "a"}
            images[0].key          | {"images": [{"key": "picture"}]}
            images[0].alt          | {"images": [{"key": "a", "alt": 5}]}
            images[0].url          | {"images": [{"url": "javascript:alert(1)"}]}
            images[0].width        | {"images": [{"url": "https://example.org", "width": 1e999}]}
            images[0].content_type | {"images": [{"url": "https://example.org", "content_type": "png"}]}
            """)
    void aBadFieldIsNamedAndNothingIsStored(String field, String body) {
        author.client().send("POST", "/posts", body).expectBadField(field);

        assertThat(postsBy(author)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "[]", "{\"text\":", "{\"text\":\"a\"} {}", "{\"text\":\"a\",\"text\":\"b\"}"})
    void aBodyThatIsNotOneObjectIsRefused(String body) {
        author.client().send("POST", "/posts", body).expectProblem(400, "invalid_request");
    }

    @TestFactory
    Stream<DynamicTest> everyBodyHasItsLimits() {
        return new Limits(new Samples(author, postWithAPicture(), reader), service.routes()).ofBodies();
    }

    private long postWithAPicture() {
        Map<String, String> body =
                Map.of("image_key", Upload.finished(author, "a heron").key());
        return Long.parseLong(
                author.client().send("POST", "/posts", body).expect(201).text("id"));
    }

    @Test
    void anIdempotencyKeyAndTheHeadersHaveTheirLimits() {
        RawRequest post = RawRequest.of(author.client(), "POST", "/posts").json("{\"text\":\"a\"}");
        int port = service.port();

        post.with("Idempotency-Key", "k".repeat(255))
                .with("Cookie", "c".repeat(30_000))
                .sendTo(port)
                .expect(201);
        for (String key : List.of("", "k".repeat(256), "clé")) {
            assertThat(post.with("Idempotency-Key", key)
                            .sendTo(port)
                            .expectProblem(400, "invalid_request")
                            .text("detail"))
                    .contains("Idempotency-Key", "1 to 255 ASCII");
        }
        assertThat(post.with("Cookie", "c".repeat(33_000))
                        .sendTo(port)
                        .expectProblem(400, "invalid_request")
                        .text("detail"))
                .contains("headers", "too long");
    }

    @TestFactory
    Stream<DynamicTest> everySpellingGivesTheCleanResult() {
        return new Spellings(new Samples(author, reader), database).on(service.routes());
    }

    @Test
    void anIdMayBeANumberUnlessItHasLostDigits() {
        long original = reader.post();
        Client client = author.client();

        Reply repost =
                client.send("POST", "/posts", Map.of("repost_of", original)).expect(201);

        assertThat(repost.json().at("/original/id").stringValue()).isEqualTo(Long.toString(original));
        assertThat(client.send("POST", "/posts", Map.of("repost_of", Long.toString(original)))
                        .expect(200)
                        .json())
                .isEqualTo(repost.json());
        client.send("POST", "/posts", Map.of("repost_of", (double) original)).expectBadField("repost_of");
    }

    @Test
    void aListedOriginIsGrantedAPreflightWithoutATokenAndMayReadARefusal() {
        WebClients.checkListedOrigin(service.anybody(), "/posts/1", "PATCH");
    }

    @Test
    void anotherOriginIsServedWithoutAGrant() {
        Client page = author.client().with("Origin", "https://other.example.org");

        Reply reply = page.send("POST", "/posts", Map.of("text", "Hello")).expect(201);
        Reply preflight = page.with("Access-Control-Request-Method", "POST").send("OPTIONS", "/posts");

        assertThat(List.of(reply, preflight))
                .allMatch(each -> each.headers().firstValue(WebClients.GRANT).isEmpty());
    }
}
