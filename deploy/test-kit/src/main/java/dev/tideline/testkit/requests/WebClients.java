package dev.tideline.testkit.requests;

import static org.apiguardian.api.API.Status.INTERNAL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.system.client.Client;
import dev.tideline.system.client.Reply;
import java.util.List;
import org.apiguardian.api.API;

/** What a page in a browser needs in order to call a service from another origin. */
@API(status = INTERNAL)
public final class WebClients {
    public static final String LISTED_ORIGIN = "https://app.example.org";
    public static final String GRANT = "Access-Control-Allow-Origin";

    private WebClients() {}

    /** It is granted a preflight without a token, and may read a refusal. */
    public static void checkListedOrigin(Client anybody, String path, String method) {
        Client page = anybody.with("Origin", LISTED_ORIGIN);

        Reply preflight = page.with("Access-Control-Request-Method", method)
                .with("Access-Control-Request-Headers", "authorization,idempotency-key")
                .send("OPTIONS", path)
                .expect(200);
        Reply refusal = page.send(method, path).expectProblem(401, "unauthenticated");

        assertThat(List.of(preflight, refusal))
                .allSatisfy(
                        reply -> assertThat(reply.headers().firstValue(GRANT)).contains(LISTED_ORIGIN));
        assertThat(preflight
                        .headers()
                        .firstValue("Access-Control-Allow-Headers")
                        .orElseThrow())
                .contains("idempotency-key");
        assertThat(refusal.headers().firstValue("Access-Control-Expose-Headers").orElseThrow())
                .contains("Retry-After");
    }
}
