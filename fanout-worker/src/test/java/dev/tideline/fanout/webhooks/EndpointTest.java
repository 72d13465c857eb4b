package dev.tideline.fanout.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.fanout.testing.Backend;
import dev.tideline.fanout.webhooks.Endpoint.Outcome;
import dev.tideline.fanout.webhooks.Endpoint.Result;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EndpointTest {
    private static final Duration PATIENT = Duration.ofSeconds(30);

    @AutoClose
    private final Backend backend = new Backend();

    @ParameterizedTest
    @CsvSource({"200,ACCEPTED", "202,ACCEPTED", "301,REFUSED", "307,REFUSED", "410,REFUSED", "503,REFUSED"})
    void only2xxAcceptsAndNoRedirectIsFollowed(int status, Result result) {
        backend.behave((request, exchange) -> {
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            exchange.sendResponseHeaders(status, -1);
        });

        assertThat(post(PATIENT)).isEqualTo(new Outcome(result, "status " + status));
        assertThat(backend.requests()).hasSize(1);
    }

    @Test
    void aReplyThatNeverBeginsTimesOut() {
        CompletableFuture<Boolean> over = new CompletableFuture<>();
        backend.behave((request, exchange) -> over.join());

        assertThat(post(Duration.ofMillis(200)).result()).isEqualTo(Result.TIMEOUT);
        over.complete(true);
    }

    @Test
    void aReplyThatNeverEndsTimesOutAndItsConnectionIsClosed() {
        CompletableFuture<IOException> cutOff = new CompletableFuture<>();
        backend.behave((request, exchange) -> {
            exchange.sendResponseHeaders(200, 0);
            while (!cutOff.isDone()) {
                try {
                    exchange.getResponseBody().write(new byte[1_024]);
                } catch (IOException e) {
                    cutOff.complete(e);
                }
            }
        });

        assertThat(post(Duration.ofSeconds(2)).result()).isEqualTo(Result.TIMEOUT);
        assertThat(cutOff).succeedsWithin(PATIENT);
    }

    @Test
    void aConnectionThatIsDroppedIsAFailure() {
        backend.behave((request, exchange) -> exchange.close());

        assertThat(post(PATIENT)).isEqualTo(new Outcome(Result.UNREACHABLE, "IOException"));
    }

    private Outcome post(Duration timeout) {
        return new Endpoint(new WebhookSettings(backend.url(), Backend.SECRET, timeout, 1), Clock.systemUTC())
                .post("an-id", "{}".getBytes(UTF_8))
                .join();
    }
}
