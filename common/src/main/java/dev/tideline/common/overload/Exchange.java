package dev.tideline.common.overload;

import dev.tideline.common.overload.BodyReader.Wanted;
import dev.tideline.common.overload.UserLines.Place;
import dev.tideline.common.overload.Watchdog.Awaited;
import dev.tideline.common.overload.Watchdog.Watch;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.problems.ProblemReply;
import dev.tideline.common.transfer.ImportBatch;
import dev.tideline.common.work.Work;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.springframework.http.HttpHeaders;

/**
 * One HTTP request and its reply. It can wait without a thread: for the client to send the body, and for the user's
 * earlier requests to finish.
 *
 * <p>To wait without a thread, the request becomes asynchronous, and is later dispatched to the filter again with the
 * {@link Step} that comes next. The other filters are then given the request as it first came, so they cannot tell that
 * it has waited.
 */
final class Exchange {
    private static final String NEXT_STEP = Step.class.getName();

    /** A client that is still sending may miss its reply if the connection is closed, so an unwanted body is read. */
    private static final Wanted DISCARDED = new Wanted(ImportBatch.MOST_BYTES + 1, false);

    /** What is done when a wait is over. */
    interface Step {
        void take(FilterChain routes) throws IOException, ServletException;
    }

    private final HttpServletResponse response;
    private final BufferedReply reply;
    private final Connection connection;
    private final Filter crossOrigin;
    private final Work work = new Work();
    private HttpServletRequest request;
    private Duration bodyDeadline;
    private Duration replyDeadline;

    Exchange(HttpServletRequest request, HttpServletResponse response, Deadlines deadlines, Filter crossOrigin) {
        this.request = request;
        this.response = response;
        this.reply = new BufferedReply(response);
        this.connection = Connection.of(request);
        this.crossOrigin = crossOrigin;
        this.bodyDeadline = deadlines.request();
        this.replyDeadline = deadlines.reply();
    }

    /** Empty if the request was dispatched by a route, and not after one of these waits. */
    static Optional<Step> nextStepOf(ServletRequest dispatched) {
        Step next = (Step) dispatched.getAttribute(NEXT_STEP);
        dispatched.removeAttribute(NEXT_STEP);
        return Optional.ofNullable(next);
    }

    HttpServletRequest request() {
        return request;
    }

    Work work() {
        return work;
    }

    boolean hasUnreadBody() {
        return connection.hasUnreadBody();
    }

    void extendDeadlinesTo(Duration deadline) {
        bodyDeadline = deadline;
        replyDeadline = deadline;
    }

    /** Of a body that is too large, it takes just enough for the route to see that and refuse it. */
    void receiveBody(int mostBytes, Step next) throws IOException {
        Wanted wanted = new Wanted(request.getContentLengthLong() > mostBytes ? 1 : mostBytes + 1, true);
        AsyncContext async = giveUpThread(next);
        BodyReader.start(
                async,
                wanted,
                bodyDeadline,
                body -> {
                    work.countReceived(body.length);
                    request = new ReceivedRequest(request, body);
                    resume(async);
                },
                problem -> {
                    refuseBody(problem);
                    async.complete();
                });
    }

    /** The place is closed if the request ends before its next step. */
    @SuppressWarnings("FutureReturnValueIgnored") // The one failure is handled.
    void awaitCall(Place place, Step next) {
        AsyncContext async = giveUpThread(next);
        async.setTimeout(0); // The line has a patience of its own.
        async.addListener((AsyncEnd) event -> place.close());
        place.call().thenRun(() -> {
            try {
                resume(async);
            } catch (IllegalStateException hasEnded) {
                place.close();
            }
        });
    }

    /** Runs the route, which neither waits for the client nor sends it anything yet. */
    void makeReply(FilterChain routes) throws IOException, ServletException {
        work.attach();
        try {
            routes.doFilter(request, reply);
        } finally {
            work.detach();
        }
        if (isOursToSend()) {
            reply.finish(connection, work);
        }
    }

    void sendReply() throws IOException {
        OpenReply.of(request).ifPresent(this::handOver);
        if (isOursToSend() && send() && hasUnreadBody()) {
            AsyncContext async = request.startAsync();
            BodyReader.start(async, DISCARDED, bodyDeadline, nothing -> async.complete(), problem -> async.complete());
        }
    }

    void refuse(ProblemReply.Ready refusal) throws IOException, ServletException {
        write(refusal, reply);
        sendReply();
    }

    void closeAfterReply() {
        response.setHeader(HttpHeaders.CONNECTION, "close");
    }

    private void refuseBody(Problem problem) {
        connection.reopenReply();
        closeAfterReply();
        try {
            write(new ProblemReply.Ready(problem), response);
            send();
        } catch (IOException | ServletException clientIsGone) {
            // There is nobody to tell.
        }
    }

    private void write(ProblemReply.Ready refusal, HttpServletResponse to) throws IOException, ServletException {
        if (request.getHeader(HttpHeaders.ORIGIN) == null) {
            refusal.sendTo(to);
        } else { // A web page can read the refusal only with the grant.
            crossOrigin.doFilter(request, to, (granted, same) -> refusal.sendTo(to));
        }
    }

    /** An open reply sends itself, and Tomcat sends the reply to {@code sendError}. */
    private boolean isOursToSend() {
        return OpenReply.of(request).isEmpty() && !response.isCommitted();
    }

    private void handOver(OpenReply open) {
        closeAfterReply();
        if (send()) {
            connection.handOver(open, replyDeadline);
        } else {
            open.close();
        }
    }

    /** False if the client has gone, or was cut off. */
    private boolean send() {
        try (Watch watch = connection.watch(Awaited.REPLY, replyDeadline)) {
            watch.holds(reply.getContentSize());
            reply.send(connection);
            return true;
        } catch (IOException gone) {
            return false;
        }
    }

    private AsyncContext giveUpThread(Step next) {
        request.setAttribute(NEXT_STEP, next);
        return request.startAsync();
    }

    /** Every path leads to the filter, and the request's own might be one that Tomcat cannot dispatch to. */
    private static void resume(AsyncContext async) {
        async.dispatch("/");
    }
}
