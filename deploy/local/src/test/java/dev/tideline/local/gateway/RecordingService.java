package dev.tideline.local.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.OutputStream;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.zip.GZIPOutputStream;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;

/** An HTTP server that notes what reaches it, and answers 201 with its own name, compressed if asked. */
final class RecordingService extends Handler.Abstract {
    record Received(String line, List<String> headers, String body) {}

    private final List<Received> received = new CopyOnWriteArrayList<>();
    private final Server http = new Server(new QueuedThreadPool(1000));
    private final ServerConnector connector;
    private volatile String answer;
    private volatile CountDownLatch quorum = new CountDownLatch(0);
    private volatile @Nullable HttpField framingOfBrokenReply;

    RecordingService(String name) {
        this.answer = name;
        HttpConnectionFactory protocol = new HttpConnectionFactory();
        protocol.getHttpConfiguration().setUriCompliance(UriCompliance.UNSAFE);
        protocol.getHttpConfiguration().setHeaderCacheCaseSensitive(true);
        protocol.getHttpConfiguration().setRequestHeaderSize(Gateway.MOST_HEADER_BYTES);
        connector = new ServerConnector(http, protocol);
        connector.setHost("127.0.0.1");
        connector.setAcceptQueueSize(1000);
        http.addConnector(connector);
        http.setHandler(this);
        LifeCycle.start(http);
    }

    URI address() {
        return URI.create("http://127.0.0.1:" + connector.getLocalPort());
    }

    List<Received> received() {
        return received;
    }

    /** From now on it answers only once so many requests are here at the same time. */
    void waitForRequests(int count) {
        quorum = new CountDownLatch(count);
    }

    void answerWith(String body) {
        answer = body;
    }

    /** From now on it hangs up in the middle of each reply, as a killed process may. */
    void breakOffReplies(HttpField framing) {
        framingOfBrokenReply = framing;
    }

    void shutDown() {
        LifeCycle.stop(http);
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        received.add(new Received(
                request.getMethod() + " " + request.getHttpURI().getPathQuery(),
                request.getHeaders().stream().map(HttpField::toString).toList(),
                Content.Source.asString(request, UTF_8)));
        quorum.countDown();
        response.setStatus(quorum.await(15, SECONDS) ? 201 : 500);
        response.getHeaders().put("Location", "/posts/7");
        if (framingOfBrokenReply != null) {
            response.getHeaders().put(framingOfBrokenReply);
            Content.Sink.write(response, false, UTF_8.encode(answer));
            callback.failed(new Request.Handler.AbortException("broken off"));
        } else if (request.getHeaders().contains("Accept-Encoding", "gzip")) {
            response.getHeaders().put("Content-Encoding", "gzip");
            try (OutputStream body = new GZIPOutputStream(Content.Sink.asOutputStream(response))) {
                body.write(answer.getBytes(UTF_8));
            }
            callback.succeeded();
        } else {
            Content.Sink.write(response, true, answer, callback);
        }
        return true;
    }
}
