package dev.tideline.system.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.system.client.Client;
import dev.tideline.system.client.RawRequest;
import dev.tideline.system.contract.Contract;
import dev.tideline.system.fixture.Samples;
import dev.tideline.system.fixture.SystemTest;
import dev.tideline.system.fixture.Tideline;
import dev.tideline.testkit.requests.Spellings;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Odd requests on their way through the gateway, which must neither mend nor break them. */
class InputIT extends SystemTest {
    @Test
    void otherRefusalsAreProblemsToo() {
        Client client = author.client();
        Map<String, String> json = Map.of("Content-Type", "application/json");

        client.send("POST", "/posts", BodyPublishers.ofByteArray(new byte[] {'"', (byte) 0xe9, '"'}), json)
                .expectProblem(400, "invalid_request");
        client.with("Content-Type", "text/plain")
                .send("POST", "/posts", "{\"text\":\"a\"}")
                .expectProblem(415, "unsupported_media_type");
        client.with("Accept", "text/html")
                .send("POST", "/posts", "{\"text\":\"a\"}")
                .expectProblem(406, "not_acceptable");
        client.send("DELETE", "/feed").expectProblem(405, "method_not_allowed");
        client.get("/feed/nothing").expectProblem(404, "not_found");
        client.get("/feed?before=%ff").expectProblem(400, "invalid_request");
        client.get("/users/by-handle/a%00b").expectProblem(400, "invalid_request");
        client.get("/users/by-handle/a;b").expectProblem(400, "invalid_request");

        assertThat(author.scroll()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"zz\r\n{}\r\n0\r\n\r\n", "1\r\n{}\r\n0\r\n\r\n", "-1\r\n", "1\r\n{\r\nffffffffffffffffff\r\n"})
    void aBodyThatIsWronglyChunkedIsRefused(String chunks) {
        RawRequest request = RawRequest.of(author.client(), "POST", "/posts")
                .json("{}")
                .chunked()
                .followedBy(chunks);

        Stream.of("gateway", Tideline.POSTS)
                .forEach(part -> request.sendTo(tideline.stack().port(part)).expectProblem(400, "invalid_request"));
    }

    @TestFactory
    Stream<DynamicTest> everySpellingSurvivesTheGateway() {
        return new Spellings(new Samples(author, reader), tideline.posts()).on(Contract.operations());
    }

    @Test
    void aBodyWithoutEndIsRefused() {
        Samples samples = new Samples(author, reader);

        Samples.withBody(Contract.operations())
                .forEach(route -> samples.request(route)
                        .sendWithoutEndTo(tideline.stack().port("gateway"))
                        .expectProblem(413, "too_large"));
    }
}
