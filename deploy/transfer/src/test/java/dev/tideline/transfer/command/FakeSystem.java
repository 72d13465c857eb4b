package dev.tideline.transfer.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tideline.transfer.admin.BatchResult;
import dev.tideline.transfer.rows.Cell;
import dev.tideline.transfer.rows.ExactJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The {@code /admin} routes on loopback, with no rule but that a row may name only what is there. */
final class FakeSystem implements AutoCloseable {
    static final String KEY = "a-server-key-of-more-than-32-characters";

    /** A status of 0 drops the connection. */
    record Answer(int status, String body, @Nullable String retryAfter) {
        static Answer of(int status, String body) {
            return new Answer(status, body, null);
        }
    }

    record Request(String uri, String body) {}

    final List<Request> requests = new CopyOnWriteArrayList<>();

    private final HttpServer server;
    private final Map<String, Map<String, String>> tables = new ConcurrentHashMap<>();
    private volatile Function<Request, Optional<Answer>> trouble = request -> Optional.empty();

    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    FakeSystem() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::serve);
        server.start();
    }

    String url() {
        return "http://localhost:" + server.getAddress().getPort();
    }

    /** The rows as they were sent, in the order in which they were added. */
    List<String> rows(String table) {
        return List.copyOf(table(table).values());
    }

    List<String> keys(String table) {
        return List.copyOf(table(table).keySet());
    }

    List<Request> requestsTo(String part) {
        return requests.stream().filter(request -> request.uri().contains(part)).toList();
    }

    /** Gives these answers, one each, to the next requests whose URI has that part. */
    void answer(String part, Answer... answers) {
        Queue<Answer> left = new ConcurrentLinkedQueue<>(List.of(answers));
        trouble = request -> request.uri().contains(part) ? Optional.ofNullable(left.poll()) : Optional.empty();
    }

    void alwaysAnswer(Predicate<Request> when, Answer answer) {
        trouble = request -> Optional.of(answer).filter(any -> when.test(request));
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Request request = new Request(
                    exchange.getRequestURI().toString(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            requests.add(request);
            String authorization = exchange.getRequestHeaders().getFirst("Authorization");
            Answer answer = ("Bearer " + KEY).equals(authorization)
                    ? trouble.apply(request).orElseGet(() -> usualAnswer(request))
                    : Answer.of(401, "{\"detail\":\"Unknown: " + authorization + "\"}");
            if (answer.status() != 0) {
                if (answer.retryAfter() != null) {
                    exchange.getResponseHeaders().set("Retry-After", answer.retryAfter());
                }
                exchange.sendResponseHeaders(answer.status(), 0);
                exchange.getResponseBody().write(answer.body().getBytes(UTF_8));
            }
        }
    }

    private Answer usualAnswer(Request request) {
        if (!request.uri().startsWith("/admin/")) {
            return Answer.of(404, "");
        }
        if (request.uri().endsWith("/pending")) {
            return Answer.of(200, "{\"pending\":0}");
        }
        if (request.uri().contains("/export")) {
            return Answer.of(200, "{\"rows\":[],\"next\":null}");
        }
        return Answer.of(200, JsonMapper.shared().writeValueAsString(importRows(request)));
    }

    private BatchResult importRows(Request request) {
        String name = request.uri().split("/", -1)[2];
        Map<String, String> table = request.uri().endsWith("dry_run=true") ? new HashMap<>(table(name)) : table(name);
        List<Cell> rows = ExactJson.elementsOf(
                ExactJson.fieldsOf(request.body()).get(0).value().text());
        List<BatchResult.Refusal> refused = new ArrayList<>();
        int before = table.size();
        for (int index = 0; index < rows.size(); index++) {
            String json = rows.get(index).text();
            JsonNode row = JsonMapper.shared().readTree(json);
            boolean isOrphan = row.has("original_is_gone");
            String key = String.join(">", valuesOf(row, "subject", "external_id", "user", "target", "post"));
            List<String> users = absent(table("users"), valuesOf(row, "user", "target", "author"));
            List<String> posts =
                    absent(name.equals("posts") ? table : table("posts"), valuesOf(row, "repost_of", "post"));
            if (table.containsKey(key)) {
                continue;
            }
            if (isOrphan && users.isEmpty() && !row.has("text")) {
                String reason = "repost_of names a post that is nowhere, and the repost has no text of its own.";
                refused.add(new BatchResult.Refusal(index, reason, null));
            } else if (!users.isEmpty() || (!posts.isEmpty() && !isOrphan)) {
                BatchResult.Missing missing = new BatchResult.Missing(users, isOrphan ? List.of() : posts);
                refused.add(new BatchResult.Refusal(index, "Something is missing.", missing));
            } else {
                table.put(key, json);
            }
        }
        int added = table.size() - before;
        return new BatchResult(added, rows.size() - added - refused.size(), refused);
    }

    private static List<String> valuesOf(JsonNode row, String... columns) {
        return Stream.of(columns)
                .filter(row::has)
                .map(column -> row.get(column).stringValue())
                .toList();
    }

    private static List<String> absent(Map<String, String> table, List<String> keys) {
        return keys.stream().filter(key -> !table.containsKey(key)).toList();
    }

    private Map<String, String> table(String name) {
        return tables.computeIfAbsent(name, any -> Collections.synchronizedMap(new LinkedHashMap<>()));
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
