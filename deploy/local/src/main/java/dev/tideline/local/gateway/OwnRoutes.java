package dev.tideline.local.gateway;

import dev.tideline.local.tokens.TokenIssuer;
import java.io.IOException;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Answers every request that is not for a service. */
final class OwnRoutes extends Handler.Abstract {
    private static final List<String> READING = List.of("GET", "HEAD");
    private static final String WELCOME = """
            Tideline is running.

            POST /dev/token with {"subject": "alice"} gives you an access_token.
            Send it as "Authorization: Bearer <access_token>" to any of these:

                PUT  /users/me            {"handle": "alice"}
                POST /posts               {"text": "Hello"}
                PUT  /follows/<user ID>
                GET  /feed
            """;

    private final TokenIssuer issuer;
    private final BooleanSupplier ready;

    OwnRoutes(TokenIssuer issuer, BooleanSupplier ready) {
        this.issuer = issuer;
        this.ready = ready;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws IOException {
        answer(request, response).send(response, callback);
        return true;
    }

    private Reply answer(Request request, Response response) throws IOException {
        boolean reads = READING.contains(request.getMethod());
        return switch (String.valueOf(request.getHttpURI().getPath())) {
            case "/" -> reads ? Reply.text(WELCOME) : allowOnly(READING, response);
            case Gateway.READY_PATH -> reads ? readiness() : allowOnly(READING, response);
            case Gateway.KEYS_PATH -> reads ? Reply.json(issuer.publicKeys()) : allowOnly(READING, response);
            case "/dev/token" ->
                request.getMethod().equals("POST")
                        ? new TokenRoute(issuer).answer(Request.asInputStream(request))
                        : allowOnly(List.of("POST"), response);
            default -> Reply.problem(HttpStatus.NOT_FOUND_404, "not_found", "There is no such route.");
        };
    }

    private Reply readiness() {
        return ready.getAsBoolean() ? Reply.text("Ready.\n") : Reply.unavailable("The stack is still starting.");
    }

    private static Reply allowOnly(List<String> methods, Response response) {
        response.getHeaders().put(HttpHeader.ALLOW, String.join(", ", methods));
        return Reply.problem(
                HttpStatus.METHOD_NOT_ALLOWED_405,
                "method_not_allowed",
                "This route takes only the methods in the Allow header.");
    }
}
