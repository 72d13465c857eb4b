package dev.tideline.common.overload;

import dev.tideline.common.auth.Sender;
import dev.tideline.common.auth.Senders;
import dev.tideline.common.overload.UserLines.Call;
import dev.tideline.common.overload.UserLines.Place;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.problems.ProblemReply;
import dev.tideline.common.requests.RequestLimits;
import dev.tideline.common.transfer.ImportBatch;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;

/**
 * Decides when a request may run, and refuses those that are too many. A request takes these steps: find out whose it
 * is, receive its body, wait behind that user's other requests, wait for one of the {@linkplain Turn turns} that all
 * users share, make the reply, give the turn back, and send the reply. So no turn is held while a client stalls, and a
 * user who does not read her replies has only a few of them in memory.
 *
 * <p>What the process cannot serve in time is refused. Otherwise every request would be slow, Redis's replies would time
 * out unread, and the pages that fell back would bring Postgres down. Most requests of an overload are refused, so a
 * refusal must cost next to nothing. It comes before the filters for metrics and traces, and its body is made once. It
 * is a 429, because Tomcat closes the connection after a 503.
 */
final class AdmissionFilter extends HttpFilter {
    private static final ProblemReply.Ready OVERLOADED = new ProblemReply.Ready(overload());
    private static final ProblemReply.Ready THROTTLED = new ProblemReply.Ready(
            refusal("This user has too many requests under way. Wait for their replies before sending more."));

    private final Senders senders;
    private final UserLines lines;
    private final AdmissionQueue turns;
    private final AdmissionQueue slowTurns;
    private final Deadlines deadlines;
    private final int mostBodyBytes;
    private final Filter crossOrigin;
    private final Counter shed;
    private final Counter throttled;

    AdmissionFilter(
            Senders senders,
            UserLines lines,
            LoadSettings load,
            Deadlines deadlines,
            RequestLimits limits,
            Filter crossOrigin,
            MeterRegistry meters) {
        this.senders = senders;
        this.lines = lines;
        this.turns = new AdmissionQueue(load, meters);
        this.slowTurns = new AdmissionQueue(load.ofSlowTurns(), meters);
        this.deadlines = deadlines;
        this.mostBodyBytes = Math.toIntExact(limits.body().toBytes());
        this.crossOrigin = crossOrigin;
        this.shed = meters.counter("tideline.requests.shed");
        this.throttled = meters.counter("tideline.requests.throttled");
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain routes)
            throws IOException, ServletException {
        if (request.getDispatcherType() == DispatcherType.REQUEST) {
            arrive(new Exchange(request, response, deadlines, crossOrigin), routes);
        } else {
            Exchange.nextStepOf(request)
                    .orElse(same -> same.doFilter(request, response))
                    .take(routes);
        }
    }

    private void arrive(Exchange exchange, FilterChain routes) throws IOException, ServletException {
        if (isExempt(exchange.request().getServletPath())) {
            exchange.makeReply(routes);
            exchange.sendReply();
            return;
        }
        // A body is read even if its request is refused, so refusing early would save nothing.
        boolean isTurnedAway = !exchange.hasUnreadBody() && turns.turnsAway();
        Optional<Sender> sender = isTurnedAway ? Optional.empty() : identify(exchange.request());
        if (sender.isPresent()) {
            receive(exchange, sender.get(), routes);
        } else {
            shed(exchange);
        }
    }

    /** Checking a signature is work, and takes a turn. Empty if there was none. */
    private Optional<Sender> identify(HttpServletRequest request) {
        Optional<Sender> known = senders.recognise(request);
        if (known.isPresent() || !turns.admit()) {
            return known;
        }
        try {
            return Optional.of(senders.verify(request));
        } finally {
            turns.release();
        }
    }

    private void receive(Exchange exchange, Sender sender, FilterChain routes) throws IOException, ServletException {
        Connection.of(exchange.request()).belongsTo(sender);
        int mostBytes = mostBodyBytes;
        if (sender instanceof Sender.Backend) {
            mostBytes = Math.max(mostBytes, ImportBatch.MOST_BYTES);
            exchange.extendDeadlinesTo(deadlines.backend());
        }
        if (exchange.hasUnreadBody() && !(sender instanceof Sender.Stranger)) {
            exchange.receiveBody(mostBytes, later -> lineUp(exchange, sender, later));
        } else {
            lineUp(exchange, sender, routes);
        }
    }

    private void lineUp(Exchange exchange, Sender sender, FilterChain routes) throws IOException, ServletException {
        if (!(sender instanceof Sender.User user)) {
            serve(exchange, routes);
            return;
        }
        Place place = lines.join(user.caller(), exchange.work());
        if (place.call().isDone()) {
            answerCall(exchange, place, routes);
        } else {
            exchange.awaitCall(place, later -> answerCall(exchange, place, later));
        }
    }

    private void answerCall(Exchange exchange, Place place, FilterChain routes) throws IOException, ServletException {
        try (place) {
            Call call = place.call().join();
            if (call == Call.GO_AHEAD) {
                serve(exchange, routes);
                return;
            }
            if (call == Call.WAITED_TOO_LONG) {
                exchange.closeAfterReply();
            }
            throttled.increment();
            exchange.refuse(THROTTLED);
        }
    }

    private void serve(Exchange exchange, FilterChain routes) throws IOException, ServletException {
        if (!turns.admit()) {
            shed(exchange);
            return;
        }
        Turn turn = Turn.begin(turns, slowTurns, shed);
        try {
            exchange.makeReply(routes);
        } finally {
            turn.end();
        }
        exchange.sendReply();
    }

    private void shed(Exchange exchange) throws IOException, ServletException {
        shed.increment();
        exchange.refuse(OVERLOADED);
    }

    /** A busy process must not be restarted, and an internal call is part of a request that has had its turn. */
    private static boolean isExempt(String path) {
        return path.startsWith("/internal/") || path.equals("/livez") || path.equals("/readyz");
    }

    static Problem overload() {
        return refusal("The service is overloaded. Try again shortly.");
    }

    private static Problem refusal(String detail) {
        return Problem.rateLimited(detail, Duration.ofSeconds(1));
    }
}
