package dev.tideline.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.system.client.Client;
import dev.tideline.system.client.Reply;
import dev.tideline.system.fixture.SystemTest;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class WebClientsIT extends SystemTest {
    private static final String APP = "https://app.example.org";
    private static final String GRANT = "Access-Control-Allow-Origin";

    @ParameterizedTest
    @CsvSource({"/feed, GET", "/posts/1, PATCH", "/users/me, DELETE"})
    void aListedOriginIsGrantedAPreflightWithoutATokenAndMayReadARefusal(String path, String method) {
        Client page = tideline.gateway().with("Origin", APP);

        Reply preflight = page.with("Access-Control-Request-Method", method)
                .with("Access-Control-Request-Headers", "authorization,idempotency-key")
                .send("OPTIONS", path)
                .expect(200);
        Reply refusal = page.send(method, path).expectProblem(401, "unauthenticated");

        assertThat(List.of(preflight, refusal))
                .allSatisfy(
                        reply -> assertThat(reply.headers().firstValue(GRANT)).contains(APP));
        assertThat(preflight
                        .headers()
                        .firstValue("Access-Control-Allow-Headers")
                        .orElseThrow())
                .contains("idempotency-key");
        assertThat(refusal.headers().firstValue("Access-Control-Expose-Headers").orElseThrow())
                .contains("Retry-After");
    }

    @Test
    void anotherOriginIsServedWithoutAGrant() {
        Client page = author.client().with("Origin", "https://other.example.org");

        Reply reply = page.send("POST", "/posts", Map.of("text", "Hello")).expect(201);
        Reply preflight = page.with("Access-Control-Request-Method", "POST").send("OPTIONS", "/posts");

        assertThat(List.of(reply, preflight))
                .allMatch(each -> each.headers().firstValue(GRANT).isEmpty());
    }

    @Test
    void aPageIsCompressedWhenAskedAndOnlyThen() throws IOException, InterruptedException {
        author.post(20);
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
