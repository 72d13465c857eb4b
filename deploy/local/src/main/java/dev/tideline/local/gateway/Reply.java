package dev.tideline.local.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.nio.ByteBuffer;
import java.util.List;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** An answer that the gateway gives itself. Its errors have the same form as the services'. */
record Reply(int status, String contentType, String body) {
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
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<FieldError> errors) {}

    static Reply text(String body) {
        return new Reply(HttpStatus.OK_200, "text/plain;charset=utf-8", body);
    }

    static Reply json(String body) {
        return new Reply(HttpStatus.OK_200, "application/json", body);
    }

    static Reply problem(int status, String code, String detail, FieldError... errors) {
        var problem = new Problem("about:blank", HttpStatus.getMessage(status), status, code, detail, List.of(errors));
        return new Reply(status, "application/problem+json", JSON.writeValueAsString(problem));
    }

    static Reply invalid(String detail, FieldError... errors) {
        return problem(HttpStatus.BAD_REQUEST_400, "invalid_request", detail, errors);
    }

    static Reply tooLarge(String detail) {
        return problem(HttpStatus.PAYLOAD_TOO_LARGE_413, "too_large", detail);
    }

    static Reply unavailable(String detail) {
        return problem(HttpStatus.SERVICE_UNAVAILABLE_503, "unavailable", detail);
    }

    void send(Response response, Callback callback) {
        response.setStatus(status);
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, contentType);
        if (status == HttpStatus.SERVICE_UNAVAILABLE_503) {
            response.getHeaders().put(HttpHeader.RETRY_AFTER, 1);
        }
        response.write(true, ByteBuffer.wrap(body.getBytes(UTF_8)), callback);
    }
}
