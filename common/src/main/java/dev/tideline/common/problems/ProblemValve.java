package dev.tideline.common.problems;

import java.io.IOException;
import java.io.Writer;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;

/** Replaces Tomcat's HTML page for requests that are refused before they reach a controller. */
final class ProblemValve extends ErrorReportValve {
    static void addTo(TomcatServletWebServerFactory tomcat) {
        tomcat.addContextCustomizers(
                context -> context.getParent().getPipeline().addValve(new ProblemValve()));
    }

    @Override
    protected void report(Request request, Response response, @Nullable Throwable thrown) {
        if (response.getStatus() < 400 || response.getContentWritten() > 0 || !response.setErrorReported()) {
            return;
        }
        try {
            Problem problem = explain(response.getStatus());
            ProblemReply.setHead(problem, response);
            Writer reporter = response.getReporter();
            if (reporter != null) {
                reporter.write(ProblemReply.bodyOf(problem));
                response.finishResponse();
            }
        } catch (IOException clientIsGone) {
            containerLog.debug("Could not send an error reply", clientIsGone);
        }
    }

    private static Problem explain(int status) {
        return switch (status) {
            case 404 -> new Problem(Code.NOT_FOUND, "There is no such route.");
            case 405 -> new Problem(Code.METHOD_NOT_ALLOWED, "No route takes this method.");
            case 413 -> new Problem(Code.TOO_LARGE, "The request is too large.");
            case 500 -> new Problem(Code.INTERNAL, "The server failed. Its log has the cause.");
            case 503 -> Problem.unavailable("The service", null);
            default ->
                new Problem(
                        Code.INVALID_REQUEST, "The request's method, address or headers are malformed or too long.");
        };
    }
}
