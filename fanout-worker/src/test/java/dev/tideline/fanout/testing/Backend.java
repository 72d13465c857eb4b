package dev.tideline.fanout.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpHeaders;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;

/** An app's webhook endpoint, on loopback. It accepts everything until a test says otherwise. */
public final class Backend implements AutoCloseable {
    public static final String SECRET = "whsec_dGlkZWxpbmUtdGVzdHMtb25seS0wMTIzNDU2Nzg5";
    public static final String TOKEN_IN_URL = "a-token-in-the-url";

    public record Request(String path, HttpHeaders headers, String body) {
        public String id() {
            return headers.firstValue("webhook-id").orElseThrow();
        }
    }

    public interface Behaviour {
        void answer(Request request, HttpExchange exchange) throws IOException;
    }

    private final HttpServer server;
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private volatile Behaviour behaviour = status(204);

    public Backend() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 200);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(Executors.newCachedThreadPool());
        server.createContext("/", this::handle);
        server.start();
    }

    public static Behaviour status(int status) {
        return (request, exchange) -> exchange.sendResponseHeaders(status, -1);
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/hooks?token=" + TOKEN_IN_URL;
    }

    public void behave(Behaviour behaviour) {
        this.behaviour = behaviour;
    }

    /** All that have arrived, answered or not. */
    public List<Request> requests() {
        return List.copyOf(requests);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Behaviour now = behaviour;
            Request request = new Request(
                    exchange.getRequestURI().toString(),
                    HttpHeaders.of(exchange.getRequestHeaders(), (name, value) -> true),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            requests.add(request);
            now.answer(request, exchange);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
