package dev.tideline.common.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.tideline.common.problems.Code;
import dev.tideline.common.problems.Problem;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.ObservationRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.web.service.annotation.GetExchange;
import tools.jackson.databind.json.JsonMapper;

class InternalClientsTest {
    interface NumbersApi {
        @GetExchange("/numbers")
        List<Integer> numbers();
    }

    private static final byte[] NUMBERS = "[1, 2, 3]".getBytes(UTF_8);

    private final HttpServer service = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final InternalClients clients = new InternalClients(
            new InternalSettings("a-credential-for-tests", null, null, Duration.ofMinutes(1), 1),
            JsonMapper.shared(),
            ObservationRegistry.NOOP,
            new SimpleMeterRegistry());

    InternalClientsTest() throws IOException {}

    @AfterEach
    void stop() throws IOException {
        clients.close();
        service.stop(0);
    }

    @Test
    void aWholeReplyIsRead() {
        assertThat(clientOfServiceThatSends(NUMBERS.length).numbers()).containsExactly(1, 2, 3);
    }

    @Test
    void aReplyThatBreaksOffMakesTheServiceUnavailable() {
        assertThatThrownBy(clientOfServiceThatSends(5)::numbers)
                .hasMessageContaining("post-service")
                .isInstanceOfSatisfying(
                        Problem.class, problem -> assertThat(problem.code()).isEqualTo(Code.UNAVAILABLE));
    }

    /** Closing an exchange that still owes bytes closes its connection. */
    private NumbersApi clientOfServiceThatSends(int bytes) {
        service.createContext("/numbers", exchange -> {
            try (exchange) {
                exchange.getResponseHeaders().set("Content-Type", "application/json");
                exchange.sendResponseHeaders(200, NUMBERS.length);
                exchange.getResponseBody().write(NUMBERS, 0, bytes);
                exchange.getResponseBody().flush();
            }
        });
        service.start();
        URI url = URI.create("http://127.0.0.1:" + service.getAddress().getPort());
        return clients.of(NumbersApi.class, "post-service", url);
    }
}
