package dev.tideline.fanout.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tideline.common.events.Envelope;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The app's backend, as it is reached over HTTP. */
final class Endpoint {

    private static final String HMAC = "HmacSHA256";

    enum Result {
        ACCEPTED,
        /** Any status but 2xx, a redirect included. */
        REFUSED,
        TIMEOUT,
        UNREACHABLE
    }

    /** @param detail for the log: a status or an exception's class, since its message may quote the URL */
    record Outcome(Result result, String detail) {}

    /** HTTP/2 would begin with an upgrade request, which many servers mishandle when it has a body. */
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .build();

    private final URI address;
    private final SecretKeySpec key;
    private final Duration timeout;
    private final Clock clock;

    Endpoint(WebhookSettings settings, Clock clock) {
        this.address = settings.address();
        this.key = new SecretKeySpec(settings.key(), HMAC);
        this.timeout = settings.timeout();
        this.clock = clock;
    }

    /** The result comes within the time-out, and is never an exception. */
    CompletableFuture<Outcome> post(String id, byte[] event) {
        CompletableFuture<HttpResponse<Void>> exchange =
                http.sendAsync(request(id, event), HttpResponse.BodyHandlers.discarding());
        // A request's own time-out ends with the reply's headers. This one covers a body that never ends too.
        return exchange.thenApply(Endpoint::outcomeOf)
                .orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
                .exceptionally(failure -> {
                    exchange.cancel(true);
                    return outcomeOf(failure);
                });
    }

    private HttpRequest request(String id, byte[] event) {
        String timestamp = Long.toString(clock.instant().getEpochSecond());
        return HttpRequest.newBuilder(address)
                .header("Content-Type", Envelope.CLOUD_EVENT)
                .header("User-Agent", "Tideline")
                .header("webhook-id", id)
                .header("webhook-timestamp", timestamp)
                .header("webhook-signature", signature(id, timestamp, event))
                .POST(HttpRequest.BodyPublishers.ofByteArray(event))
                .build();
    }

    private String signature(String id, String timestamp, byte[] event) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(key);
            mac.update((id + "." + timestamp + ".").getBytes(UTF_8));
            return "v1," + Base64.getEncoder().encodeToString(mac.doFinal(event));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has " + HMAC, e);
        }
    }

    private static Outcome outcomeOf(HttpResponse<Void> reply) {
        return new Outcome(
                reply.statusCode() / 100 == 2 ? Result.ACCEPTED : Result.REFUSED, "status " + reply.statusCode());
    }

    private static Outcome outcomeOf(Throwable failure) {
        Throwable cause = failure.getCause() == null ? failure : failure.getCause();
        return cause instanceof TimeoutException
                ? new Outcome(Result.TIMEOUT, "no whole reply in time")
                : new Outcome(Result.UNREACHABLE, cause.getClass().getSimpleName());
    }
}
