package dev.tideline.transfer.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tideline.transfer.report.CannotGoOn;
import dev.tideline.transfer.report.Terminal;
import dev.tideline.transfer.report.Words;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/** Repeats a request until the system answers it, or patience runs out. Every request of this tool is safe to repeat. */
final class PatientClient {
    private static final Set<Integer> PASSING_TROUBLE = Set.of(408, 429, 502, 503, 504);
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration REPLY_TIMEOUT = Duration.ofMinutes(2);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(500);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(8);

    /** An address that has never answered is more likely wrong than restarting. */
    private static final Duration PATIENCE_WITH_A_STRANGER = Duration.ofSeconds(15);

    /** A 500 may come from a service that is stopping, but one that stays is a fault that waiting will not mend. */
    private static final int MOST_INTERNAL_ERRORS = 5;

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(CONNECT_TIMEOUT)
            .build();
    private final String url;
    private final ServerKey key;
    private final Patience patience;
    private final Terminal terminal;
    private volatile boolean hasAnswered;

    PatientClient(String url, ServerKey key, Patience patience, Terminal terminal) {
        this.url = url;
        this.key = key;
        this.patience = patience;
        this.terminal = terminal;
    }

    Reply get(String path) {
        return send(to(path).build());
    }

    Reply post(String path, String json) {
        return send(to(path).header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json))
                .build());
    }

    private HttpRequest.Builder to(String path) {
        return HttpRequest.newBuilder(URI.create(url + path)).header("Authorization", key.authorization());
    }

    private Reply send(HttpRequest request) {
        Outage outage = new Outage();
        int internalErrors = 0;
        while (true) {
            try {
                HttpResponse<String> response = exchange(request);
                hasAnswered = true;
                int status = response.statusCode();
                Reply reply = new Reply(status, status == 200 ? response.body() : key.hideIn(response.body()));
                if (!PASSING_TROUBLE.contains(status) && (status != 500 || ++internalErrors == MOST_INTERNAL_ERRORS)) {
                    outage.end();
                    return reply;
                }
                outage.waitOut(reply.problem(), retryAfter(response));
            } catch (IOException e) {
                outage.waitOut(describe(e), Duration.ZERO);
            }
        }
    }

    /** The client's own time-out would end with the reply's headers, and a body can hang too. */
    private HttpResponse<String> exchange(HttpRequest request) throws IOException {
        Future<HttpResponse<String>> response = http.sendAsync(request, HttpResponse.BodyHandlers.ofString(UTF_8));
        Duration timeout = Collections.min(List.of(REPLY_TIMEOUT, limit()));
        try {
            return response.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            response.cancel(true);
            throw new HttpTimeoutException("no reply");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e);
        } catch (InterruptedException e) {
            throw CannotGoOn.interrupted(e);
        }
    }

    private Duration limit() {
        return hasAnswered ? patience.limit() : Collections.min(List.of(patience.limit(), PATIENCE_WITH_A_STRANGER));
    }

    private String describe(IOException failure) {
        if (failure instanceof HttpTimeoutException) {
            return "no reply in time";
        }
        if (failure instanceof ConnectException) {
            boolean isUnknown = Stream.iterate((Throwable) failure, cause -> cause != null, Throwable::getCause)
                    .anyMatch(UnresolvedAddressException.class::isInstance);
            return isUnknown ? "the host's name is not known" : "nothing accepts a connection there";
        }
        if (failure instanceof SSLException) {
            return "TLS failed: " + failure.getMessage();
        }
        return "the connection broke";
    }

    private Duration retryAfter(HttpResponse<String> response) {
        String value = response.headers().firstValue("Retry-After").orElse("0").strip();
        if (value.matches("\\d{1,9}")) {
            return Duration.ofSeconds(Long.parseLong(value));
        }
        try {
            return Duration.between(
                    patience.clock().instant(),
                    OffsetDateTime.parse(value, DateTimeFormatter.RFC_1123_DATE_TIME)
                            .toInstant());
        } catch (DateTimeException e) {
            return Duration.ZERO;
        }
    }

    /** The failures of one request. */
    private final class Outage {
        private final Instant start = patience.clock().instant();
        private Duration backOff = FIRST_PAUSE;
        private String lastTrouble = "";

        void waitOut(String trouble, Duration retryAfter) {
            Duration waited = patience.since(start);
            Duration left = limit().minus(waited);
            if (left.isNegative() || left.isZero() || retryAfter.compareTo(left) > 0) {
                throw new CannotGoOn(
                        hasAnswered
                                ? "Gave up on %s, which is not ready within the %s of --patience (%s)."
                                        .formatted(url, Words.span(limit()), trouble)
                                : "Cannot reach %s (%s). Check --url.".formatted(url, trouble));
            }
            if (trouble.equals(lastTrouble)) {
                terminal.status("Still waiting, after " + Words.span(waited));
            } else {
                terminal.say(
                        "Waiting for %s (%s). Trying again for up to %s.".formatted(url, trouble, Words.span(limit())));
            }
            lastTrouble = trouble;
            patience.pause().take(Collections.max(List.of(backOff, retryAfter)));
            backOff = Collections.min(List.of(backOff.multipliedBy(2), LONGEST_PAUSE));
        }

        void end() {
            if (!lastTrouble.isEmpty()) {
                terminal.say("Got an answer after " + Words.span(patience.since(start)) + ".");
            }
        }
    }
}
