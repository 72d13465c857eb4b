package dev.tideline.system.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.tideline.system.client.Client;
import dev.tideline.system.client.RawRequest;
import dev.tideline.system.client.Reply;
import dev.tideline.system.contract.Contract;
import dev.tideline.system.contract.Operation;
import dev.tideline.system.fixture.Samples;
import dev.tideline.system.fixture.SystemTest;
import dev.tideline.system.fixture.Upload;
import dev.tideline.system.stack.TestStack;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Sends damaged requests to every public route. For another seed and more requests, run {@code system-tests/run
 * MangledRequestsIT -Dmangle.seed=2 -Dmangle.requests=500}.
 */
class MangledRequestsIT extends SystemTest {
    /** More than a display name may lose, and than a text may consist of and still count as unset. */
    private static final String UNSEEN = "[\\p{C}\\p{Z}\\p{Mn}\u115f\u1160\u3164\uffa0]";

    private static final long SEED = Long.getLong("mangle.seed", 1);
    private static final int REQUESTS = Integer.getInteger("mangle.requests", 30);
    private static final int TIMES_MORE_WITH_A_BODY = 5;

    @ParameterizedTest
    @MethodSource("dev.tideline.system.contract.Contract#operations")
    void aMangledRequestIsServedAsDocumentedOrRefusedAsAProblem(Operation route) {
        Mangler mangler = new Mangler(31 * SEED + route.toString().hashCode());
        if (route.path().startsWith("/follows/requests/")) {
            author.makePrivate(true);
            reader.request(author);
        }
        RawRequest good = new Samples(author, reader).request(route);
        Mangler.Names names = new Mangler.Names(Contract.fieldsOf(route), Contract.queryOf(route));
        int count = REQUESTS * (good.body().isEmpty() ? 1 : TIMES_MORE_WITH_A_BODY);

        assertSoftly(softly -> IntStream.range(0, count).forEach(i -> {
            RawRequest request = mangler.mangle(names, good);
            String part = i % 4 == 0 ? "gateway" : TestStack.serviceOf(route.path());
            softly.assertThatCode(
                            () -> check(request, request.sendTo(tideline.stack().port(part))))
                    .as(() -> part + " " + request)
                    .doesNotThrowAnyException();
        }));
        author.client().send("PATCH", "/users/me", Map.of("handle", author.handle())); // Frees the odd one.
        assertThat(good.sendTo(tideline.stack().port("gateway")).status())
                .as("the good request")
                .isLessThan(300);
    }

    @Test
    void aTextComesBackUnchangedWhereverItIsShown() {
        Mangler mangler = new Mangler(SEED);
        String image = Upload.finished(author, "picture").key();
        Client client = author.client();
        for (int i = 0; i < REQUESTS / 2; i++) {
            String name = "<" + mangler.text().replaceAll(UNSEEN, "") + ">";
            String text = mangler.text() + "!" + mangler.text();
            String alt = mangler.text() + "!" + mangler.text();
            String link = "https://example.org/" + mangler.text().replaceAll("\\p{Cc}", "") + "/";

            client.send("PATCH", "/users/me", Map.of("display_name", name)).expect(200);
            Reply post = client.send(
                            "POST", "/posts", Map.of("text", text, "link", link, "image_key", image, "image_alt", alt))
                    .expect(201);

            assertThat(List.of(
                            post.json(),
                            client.get("/posts/" + post.text("id")).json(),
                            newestIn("/feed"),
                            newestIn("/feed/authors/me")))
                    .allSatisfy(shown -> assertThat(Stream.of("/author/display_name", "/text", "/images/0/alt", "/link")
                                    .map(field -> shown.at(field).stringValue()))
                            .containsExactly(name, text, alt, link));
        }
    }

    private JsonNode newestIn(String page) {
        return author.client().get(page + "?limit=1").expect(200).json().at("/posts/0");
    }

    private static void check(RawRequest request, Reply reply) {
        assertThat(reply.status()).as(reply.body()).isLessThan(500);
        if (reply.status() >= 400) {
            reply.expectProblem(reply.status(), reply.text("code"));
            return;
        }
        Contract.check(
                request.method(),
                request.target().strip().split("[?#]", -1)[0],
                reply.status(),
                reply.headers(),
                reply.body());
        assertThat(reply.headers().firstValue("Content-Type").orElse(""))
                .doesNotContainPattern("(?i)charset=(?!utf-8)");
        if (List.of("POST", "PUT", "PATCH").contains(request.method())
                && reply.status() != 204
                && "application/json".equals(request.headers().get("Content-Type"))
                && request.body().startsWith("{")) {
            checkTexts(JsonMapper.shared().readTree(request.body().getBytes(ISO_8859_1)), reply.json());
        }
    }

    private static void checkTexts(JsonNode sent, JsonNode reply) {
        for (String field : List.of("text", "handle", "display_name")) {
            String text = sent.path(field).asString("");
            if (!reply.has(field) || text.isEmpty() || sent.get(field).isNull()) {
                continue;
            }
            if (field.equals("display_name") || reply.get(field).isNull()) {
                assertThat(reply.get(field).asString("").replaceAll(UNSEEN, ""))
                        .as("what can be seen of it")
                        .isEqualTo(text.replaceAll(UNSEEN, ""));
            } else {
                assertThat(reply.get(field)).isEqualTo(sent.get(field));
            }
        }
    }
}
