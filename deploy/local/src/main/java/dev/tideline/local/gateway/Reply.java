package dev.tideline.local.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** An answer that the gateway gives itself. Its errors have the same form as the services'. */
record Reply(int status, String contentType, ByteBuffer body, Map<String, String> headers) {
    static final JsonMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .build();

    record FieldError(String field, String code) {}

    record Problem(
            String type,
            String title,
            int status,
            String code,
            String detail,
            @Nullable List<FieldError> errors) {}

    static Reply text(String body) {
        return of(HttpStatus.OK_200, "text/plain;charset=utf-8", body);
    }

    static Reply json(String body) {
        return of(HttpStatus.OK_200, "application/json", body);
    }

    static Reply problem(int status, String code, String detail, FieldError... errors) {
        var problem = new Problem(
                "about:blank",
                HttpStatus.getMessage(status),
                status,
                code,
                detail,
                errors.length == 0 ? null : List.of(errors));
        return of(status, "application/problem+json", JSON.writeValueAsString(problem));
    }

    static Reply invalid(String detail, FieldError... errors) {
        return problem(HttpStatus.BAD_REQUEST_400, "invalid_request", detail, errors);
    }

    static Reply tooLarge(String detail) {
        return problem(HttpStatus.PAYLOAD_TOO_LARGE_413, "too_large", detail);
    }

    static Reply unavailable(String detail) {
        return problem(HttpStatus.SERVICE_UNAVAILABLE_503, "unavailable", detail)
                .with("Retry-After", "1");
    }

    private static Reply of(int status, String contentType, String body) {
        return new Reply(status, contentType, UTF_8.encode(body), Map.of());
    }

    Reply with(String header, String value) {
        Map<String, String> all = new HashMap<>(headers);
        all.put(header, value);
        return new Reply(status, contentType, body, all);
    }

    void send(Response response, Callback callback) {
        response.setStatus(status);
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, contentType);
        response.getHeaders().put("X-Content-Type-Options", "nosniff");
        headers.forEach(response.getHeaders()::put);
        response.write(true, body.slice(), callback);
    }
}
