package dev.tideline.system.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tideline.local.gateway.Routes;
import dev.tideline.local.stack.DataFolder;
import dev.tideline.local.stack.Distribution;
import dev.tideline.local.stack.Part;
import dev.tideline.local.stack.Plan;
import dev.tideline.local.stack.PortBlock;
import dev.tideline.local.stack.Service;
import dev.tideline.local.stack.ServiceServer;
import dev.tideline.local.stack.Stack;
import dev.tideline.local.stack.Together;
import dev.tideline.servers.kafka.Kafka;
import dev.tideline.servers.postgres.Postgres;
import dev.tideline.servers.process.Command;
import dev.tideline.servers.process.Ports;
import dev.tideline.servers.process.Server;
import dev.tideline.system.fixture.Database;
import dev.tideline.testkit.storage.Buckets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The launcher's stack, empty, on free ports, and with nothing restarted unless the test says so.
 *
 * <p>Parts are named as in {@code stack.json}: gateway, postgres, kafka, redis, storage, post-service, follow-service,
 * feed-service, fanout-worker. Their logs stay in {@code target/stacks} after the test.
 */
public final class TestStack implements AutoCloseable, Database.Server {
    /** For the services alone. The JVM reads this variable after its command line. */
    private static final Map<String, String> SMALL_HEAP = Map.of("_JAVA_OPTIONS", "-Xmx128m");

    private final DataFolder data;
    private final Stack stack;

    private TestStack(DataFolder data, Map<String, String> settings) {
        PortBlock ports = new PortBlock(Ports.freeRange(PortBlock.SIZE));
        this.data = data;
        Map<String, String> variables = new HashMap<>(SMALL_HEAP);
        variables.put("FEED_PRIMING", "0s");
        variables.putAll(settings);
        this.stack =
                new Stack(new Plan(Distribution.current(), ports, 1, variables, Kafka.LIGHT_JVM), data, news -> {});
    }

    /** Returns when every part is ready. {@code settings} are environment variables for all services. */
    public static TestStack start(Map<String, String> settings) {
        TestStack started = new TestStack(DataFolder.claim(newFolder()), settings);
        try {
            started.stack.start();
            return started;
        } catch (RuntimeException e) {
            started.close();
            throw e;
        }
    }

    public static Path serviceJar(String service) {
        return Distribution.current().jarOf(Service.named(service));
    }

    /** The service to which the gateway sends a request for this path. */
    public static String serviceOf(String path) {
        return Routes.serviceOf(path).orElseThrow();
    }

    /** The gateway's address, without a slash at the end. */
    public URI url() {
        return stack.wiring().url();
    }

    public int port(String part) {
        return part(part).server().port();
    }

    public int managementPort(String part) {
        if (part(part).server() instanceof ServiceServer service) {
            return service.managementPort();
        }
        throw new IllegalArgumentException(part + " is not a service");
    }

    /** The bearer token for {@code /internal} routes. */
    public String credential() {
        return stack.wiring().credential();
    }

    public String serverKey() {
        return stack.wiring().serverKey();
    }

    @Override
    public String jdbcUrl(String service) {
        return Service.named(service)
                .database()
                .map(stack.wiring().postgres()::jdbcUrl)
                .orElseThrow(() -> new IllegalArgumentException(service + " has no database"));
    }

    @Override
    public String jdbcUser() {
        return Postgres.USER;
    }

    @Override
    public String jdbcPassword() {
        return stack.wiring().postgresPassword();
    }

    public Connection connect(String service) throws SQLException {
        return DriverManager.getConnection(jdbcUrl(service), jdbcUser(), jdbcPassword());
    }

    public String kafkaBootstrapServers() {
        return stack.wiring().kafka().bootstrapServers();
    }

    public String redisUrl() {
        return stack.wiring().redis().url();
    }

    /** The key of every object in the bucket, such as {@code uploads/KEY} and {@code images/NAME}. */
    public List<String> storedObjects() {
        return Buckets.keysIn(stack.wiring().storage());
    }

    /** Starts a part unless it is running, and waits until it is ready. */
    public void start(String part) {
        part(part).start();
    }

    public void stop(String part) {
        part(part).process().close();
    }

    public void kill(String part) {
        part(part).process().kill();
    }

    /** Of a part that is not running. */
    public void removeDataOf(String part) {
        Command.of("rm", "-rf", data.folderOf(part).toString()).run();
    }

    /** A folder beside the parts' own, for a further server. */
    public Path folderFor(String server) {
        return data.folderOf(server);
    }

    public void freeze(String part) {
        part(part).process().freeze();
    }

    public void thaw(String part) {
        part(part).process().thaw();
    }

    /**
     * Starts one more process of a service, and returns its name once it is ready. The gateway and the other services
     * do not call it: reach it at its {@link #port}.
     *
     * @param variables win over the stack's wiring and the settings that the stack was started with
     */
    public String addReplica(String service, Map<String, String> variables) {
        Part replica = stack.add(Service.named(service), variables);
        replica.start();
        return replica.name();
    }

    /** Restarts every running service process with these variables on top of the ones that it has. */
    public void restartServices(Map<String, String> variables) {
        List<Part> running = stack.parts().stream()
                .filter(part ->
                        part.server() instanceof ServiceServer && part.process().isAlive())
                .toList();
        Together.forEach(running, part -> part.process().close());
        Together.forEach(running, part -> part.restartAs(((ServiceServer) part.server()).with(variables)));
    }

    /** Restarts a server as changed, and each of these services with its variables on top of the ones that it has. */
    public void rewire(String server, UnaryOperator<Server> change, Map<String, Map<String, String>> variables) {
        List<Part> services = variables.keySet().stream().map(this::part).toList();
        Together.forEach(services, part -> part.process().close());
        Together.forEach(
                Stream.concat(Stream.of(part(server)), services.stream()).toList(),
                part -> part.restartAs(
                        part.server() instanceof ServiceServer service
                                ? service.with(variables.getOrDefault(part.name(), Map.of()))
                                : change.apply(part.server())));
    }

    /** All that the part has printed, in all its lives. */
    public String log(String part) {
        try {
            return new String(Files.readAllBytes(part(part).log()), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        stack.close();
        data.close();
        List.of("postgres", "kafka", "redis", "storage", "jars").forEach(this::removeDataOf);
    }

    private Part part(String name) {
        return stack.parts().stream()
                .filter(part -> part.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("The stack has no part named " + name));
    }

    private static Path newFolder() {
        try {
            return Files.createTempDirectory(Files.createDirectories(Path.of("target", "stacks")), "stack-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
