package dev.tideline.system.checker;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An app's backend on loopback, which takes every public event. It lasts as long as the JVM, as the services do. */
public final class Webhook {
    private final HttpServer server;
    private final Map<String, JsonNode> eventsById = new ConcurrentHashMap<>();

    public Webhook() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", exchange -> {
            try (exchange) {
                JsonNode event = JsonMapper.shared().readTree(exchange.getRequestBody());
                eventsById.put(event.required("id").stringValue(), event);
                exchange.sendResponseHeaders(204, -1);
            }
        });
        server.start();
    }

    /** The variables that make the services send their events here. */
    public Map<String, String> settings() {
        return Map.of(
                "TIDELINE_WEBHOOK_URL",
                        "http://127.0.0.1:" + server.getAddress().getPort(),
                "TIDELINE_WEBHOOK_SECRET", "whsec_" + "A".repeat(32));
    }

    /** Each once, however often it has come. */
    public List<JsonNode> events() {
        return List.copyOf(eventsById.values());
    }
}
