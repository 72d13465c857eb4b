package dev.tideline.common.problems;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tideline.common.problems.Problem.FieldError;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import tools.jackson.databind.json.JsonMapper;

/** The body of an error reply. */
public record ProblemReply(
        String type,
        String title,
        int status,
        Code code,
        @Nullable String detail,
        @Nullable List<FieldError> errors) {

    private static final JsonMapper JSON = new JsonMapper();

    /** A reply that can be sent many times. */
    public static final class Ready {
        private final Problem problem;
        private final byte[] body;

        public Ready(Problem problem) {
            this.problem = problem;
            this.body = bodyOf(problem).getBytes(UTF_8);
        }

        /** Writes past content negotiation, so that an error is readable whatever the client asked for. */
        public void sendTo(HttpServletResponse response) throws IOException {
            setHead(problem, response);
            response.setContentLength(body.length);
            response.getOutputStream().write(body);
        }
    }

    public static void send(Problem problem, HttpServletResponse response) throws IOException {
        new Ready(problem).sendTo(response);
    }

    static void setHead(Problem problem, HttpServletResponse response) {
        Code code = problem.code();
        response.setStatus(code.status());
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        if (code == Code.UNAVAILABLE || code == Code.RATE_LIMITED) {
            response.setHeader(HttpHeaders.RETRY_AFTER, Long.toString(problem.secondsUntilRetry()));
        }
    }

    static String bodyOf(Problem problem) {
        Code code = problem.code();
        return JSON.writeValueAsString(new ProblemReply(
                "about:blank",
                HttpStatus.valueOf(code.status()).getReasonPhrase(),
                code.status(),
                code,
                problem.getMessage(),
                problem.errors().isEmpty() ? null : problem.errors()));
    }
}
