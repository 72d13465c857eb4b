package dev.tideline.common.problems;

import dev.tideline.common.redis.RedisUnavailableException;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Set;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.RecoverableDataAccessException;
import org.springframework.dao.TransientDataAccessException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.transaction.CannotCreateTransactionException;
import org.springframework.transaction.TransactionSystemException;
import org.springframework.web.HttpMediaTypeNotAcceptableException;
import org.springframework.web.HttpMediaTypeNotSupportedException;
import org.springframework.web.HttpRequestMethodNotSupportedException;
import org.springframework.web.bind.MissingServletRequestParameterException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import org.springframework.web.servlet.NoHandlerFoundException;

/** Turns whatever a controller, or Spring on its way there, has thrown into a problem reply. */
@RestControllerAdvice
class ProblemAdvice {

    private static final Logger log = LoggerFactory.getLogger(ProblemAdvice.class);

    /** A former primary that is now read-only, and a transaction that was idle too long. Spring classifies neither. */
    private static final Set<String> PASSING_STATES = Set.of("25006", "25P03");

    @ExceptionHandler
    void reply(Exception thrown, HttpServletResponse response) throws IOException {
        if (response.isCommitted()) {
            return;
        }
        if (thrown instanceof HttpRequestMethodNotSupportedException wrongMethod) {
            response.setHeader(HttpHeaders.ALLOW, wrongMethod.getHeaders().getFirst(HttpHeaders.ALLOW));
        }
        Problem problem = explain(thrown);
        if (problem.code() == Code.INTERNAL) {
            log.error("A request failed", thrown);
        } else if (problem.code() == Code.UNAVAILABLE) {
            log.warn(
                    "{} ({})",
                    problem.getMessage(),
                    NestedExceptionUtils.getMostSpecificCause(thrown).toString());
        }
        ProblemReply.send(problem, response);
    }

    static Problem explain(Exception thrown) {
        if (thrown instanceof Problem problem) {
            return problem;
        }
        if (thrown instanceof HttpMessageNotReadableException) {
            return UnreadableBodies.explain(thrown.getCause());
        }
        if (thrown instanceof MethodArgumentTypeMismatchException mismatch) {
            return mismatch.getParameter().getParameterType().isPrimitive()
                    ? Problem.badField(mismatch.getName(), Problem.Flaw.INVALID, "must be a whole number in its range")
                    : Problem.badId(mismatch.getName());
        }
        if (thrown instanceof MissingServletRequestParameterException missing) {
            return Problem.badField(missing.getParameterName(), Problem.Flaw.REQUIRED, "is required");
        }
        if (thrown instanceof InvalidParameterException) {
            return new Problem(
                    Code.INVALID_REQUEST, "The query string is not percent-encoded UTF-8 with named values.");
        }
        if (thrown instanceof NoHandlerFoundException) {
            return new Problem(Code.NOT_FOUND, "There is no such route.");
        }
        if (thrown instanceof HttpRequestMethodNotSupportedException) {
            return new Problem(Code.METHOD_NOT_ALLOWED, "This route takes only the methods in the Allow header.");
        }
        if (thrown instanceof HttpMediaTypeNotAcceptableException) {
            return new Problem(Code.NOT_ACCEPTABLE, "The Accept header must allow application/json.");
        }
        if (thrown instanceof HttpMediaTypeNotSupportedException) {
            return new Problem(Code.UNSUPPORTED_MEDIA_TYPE, "Send the body with Content-Type: application/json.");
        }
        if (thrown instanceof RedisUnavailableException) {
            return Problem.unavailable("Redis", thrown);
        }
        if (isDatabaseAway(thrown)) {
            return Problem.unavailable("The database", thrown);
        }
        return new Problem(Code.INTERNAL, "The server failed. Its log has the cause.");
    }

    private static boolean isDatabaseAway(Exception thrown) {
        return thrown instanceof DataAccessResourceFailureException
                || thrown instanceof TransientDataAccessException
                || thrown instanceof RecoverableDataAccessException
                || thrown instanceof CannotCreateTransactionException
                || thrown instanceof TransactionSystemException
                || (NestedExceptionUtils.getMostSpecificCause(thrown) instanceof SQLException refusal
                        && PASSING_STATES.contains(String.valueOf(refusal.getSQLState())));
    }
}
