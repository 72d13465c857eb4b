package dev.tideline.common.overload;

import dev.tideline.common.problems.Problem;
import dev.tideline.common.problems.ProblemReply;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.Filter;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.time.Duration;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.springframework.http.HttpHeaders;

/**
 * Refuses what the process cannot serve in time. Without this every request would be slow, Redis's replies would time
 * out unread, and the pages that fell back would bring Postgres down.
 *
 * <p>Most requests of an overload are refused, so a refusal must cost next to nothing. It comes before all filters,
 * even those for metrics and traces, and its body is made once. It is a 429, because Tomcat closes the connection after
 * a 503.
 */
final class LoadSheddingValve extends ValveBase {
    private static final ProblemReply.Ready REFUSAL = new ProblemReply.Ready(
            Problem.rateLimited("The service is overloaded. Try again shortly.", Duration.ofSeconds(1)));

    private final AdmissionQueue admission;
    private final Filter crossOrigin;
    private final Counter shed;

    LoadSheddingValve(LoadSettings settings, Filter crossOrigin, MeterRegistry meters) {
        super(true);
        this.admission = new AdmissionQueue(settings, meters);
        this.crossOrigin = crossOrigin;
        this.shed = meters.counter("tideline.requests.shed");
    }

    @Override
    public void invoke(Request request, Response response) throws IOException, ServletException {
        if (isExempt(request.getServletPath())) {
            getNext().invoke(request, response);
        } else if (admission.admit()) {
            try {
                getNext().invoke(request, response);
            } finally {
                admission.release();
            }
        } else if (request.getHeader(HttpHeaders.ORIGIN) == null) {
            refuse(response);
        } else { // A web page can read the refusal only with the grant.
            crossOrigin.doFilter(request, response, (granted, reply) -> refuse(response));
        }
    }

    private void refuse(Response response) throws IOException {
        shed.increment();
        REFUSAL.sendTo(response);
    }

    /** A busy process must not be restarted, and an internal call is part of a request that has had its turn. */
    private static boolean isExempt(String path) {
        return path.startsWith("/internal/") || path.equals("/livez") || path.equals("/readyz");
    }
}
