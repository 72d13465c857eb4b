package dev.tideline.local.demo;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** The few calls that the demo needs, made as any app would make them. Each is safe to repeat. */
final class PublicApi {
    static final JsonMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .build();

    private static final Set<Integer> TRY_AGAIN = Set.of(429, 503);
    private static final int ATTEMPTS = 30;

    record SignIn(String subject) {}

    record Grant(String accessToken) {}

    record Profile(String handle, String displayName) {}

    record User(String id) {}

    record Draft(String text, @Nullable String link) {}

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Map<String, String> tokens = new HashMap<>();
    private final URI gateway;

    PublicApi(URI gateway) {
        this.gateway = gateway;
    }

    /** Returns the subject's user ID. A profile that is already there stays as it is. */
    String register(String subject, Profile profile) throws IOException, InterruptedException {
        HttpResponse<String> existing = send(as(subject, "/users/me"));
        String user = existing.statusCode() == 200
                ? existing.body()
                : call(withBody(as(subject, "/users/me"), "PUT", profile));
        return JSON.readValue(user, User.class).id();
    }

    void follow(String subject, String userId) throws IOException, InterruptedException {
        call(as(subject, "/follows/" + userId).PUT(BodyPublishers.noBody()));
    }

    void post(String subject, Draft draft, String idempotencyKey) throws IOException, InterruptedException {
        call(withBody(as(subject, "/posts"), "POST", draft).header("Idempotency-Key", idempotencyKey));
    }

    private HttpRequest.Builder as(String subject, String path) throws IOException, InterruptedException {
        if (!tokens.containsKey(subject)) {
            String grant = call(withBody(to("/dev/token"), "POST", new SignIn(subject)));
            tokens.put(subject, JSON.readValue(grant, Grant.class).accessToken());
        }
        return to(path).header("Authorization", "Bearer " + tokens.get(subject));
    }

    private HttpRequest.Builder to(String path) {
        return HttpRequest.newBuilder(gateway.resolve(path));
    }

    private static HttpRequest.Builder withBody(HttpRequest.Builder request, String method, Record body) {
        return request.header("Content-Type", "application/json")
                .method(method, BodyPublishers.ofString(JSON.writeValueAsString(body)));
    }

    private String call(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> reply = send(request);
        if (reply.statusCode() >= 300) {
            throw new IOException("%s %s answered %s"
                    .formatted(reply.request().method(), reply.uri().getPath(), reply.body()));
        }
        return reply.body();
    }

    private HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        for (int attempt = 1; ; attempt++) {
            HttpResponse<String> reply = http.send(request.build(), BodyHandlers.ofString());
            if (!TRY_AGAIN.contains(reply.statusCode()) || attempt == ATTEMPTS) {
                return reply;
            }
            long seconds = reply.headers().firstValueAsLong("Retry-After").orElse(1);
            Thread.sleep(Duration.ofSeconds(seconds).toMillis());
        }
    }
}
