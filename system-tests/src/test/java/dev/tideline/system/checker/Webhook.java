package dev.tideline.system.checker;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An app's backend on loopback, which takes every public event. It lasts as long as the JVM, as the services do. */
public final class Webhook {
    private final HttpServer server;
    private final Map<String, JsonNode> eventsById = new ConcurrentHashMap<>();
    private final Map<String, JsonNode> excusedById = new ConcurrentHashMap<>();

    public Webhook() {
        this(204);
    }

    private Webhook(int status) {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", exchange -> {
            try (exchange) {
                JsonNode event = JsonMapper.shared().readTree(exchange.getRequestBody());
                eventsById.put(event.required("id").stringValue(), event);
                exchange.sendResponseHeaders(status, -1);
            }
        });
        server.start();
    }

    /** One that answers every event with a 503. */
    public static Webhook refusing() {
        return new Webhook(503);
    }

    /** The variables that make the services send their events here. */
    public Map<String, String> settings() {
        return Map.of(
                "TIDELINE_WEBHOOK_URL",
                        "http://127.0.0.1:" + server.getAddress().getPort(),
                "TIDELINE_WEBHOOK_SECRET", "whsec_" + "A".repeat(32));
    }

    /** Notes a public event that Kafka is about to lose. It then counts as heard, whether or not it comes. */
    public void excuse(String json) {
        JsonNode event = JsonMapper.shared().readTree(json);
        excusedById.put(event.required("id").stringValue(), event);
    }

    /** Each once, however often it has come, and with the excused ones. */
    public List<JsonNode> events() {
        Map<String, JsonNode> all = new HashMap<>(excusedById);
        all.putAll(eventsById);
        return List.copyOf(all.values());
    }

    @Override
    public String toString() {
        return "%d public events at the webhook, and %d lost with Kafka's data"
                .formatted(eventsById.size(), events().size() - eventsById.size());
    }
}
