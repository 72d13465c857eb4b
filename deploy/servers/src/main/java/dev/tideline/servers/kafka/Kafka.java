package dev.tideline.servers.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.servers.process.Command;
import dev.tideline.servers.process.Ports;
import dev.tideline.servers.process.Server;
import dev.tideline.servers.programs.Bundled;
import dev.tideline.servers.programs.ProgramCache;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import org.apiguardian.api.API;

/** One KRaft node that is both broker and controller. */
public record Kafka(Path data, int port, int controllerPort, List<String> jvmOptions, ProgramCache cache)
        implements Server {
    /** Enough for tests and a first look. It starts quickly and leaves the cores to the rest. */
    public static final List<String> LIGHT_JVM =
            List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:MetaspaceSize=256m", "-Xmx512m");

    private static final Bundled CLASS_PATH = new Bundled("kafka-broker/classpath.txt");
    private static final Bundled SETTINGS = new Bundled("dev/tideline/servers/kafka/broker.properties");
    private static final String CLUSTER_ID = "dGlkZWxpbmUtbG9jYWwtMQ";

    @Override
    public String name() {
        return "kafka";
    }

    @Override
    public List<Integer> ports() {
        return List.of(port, controllerPort);
    }

    public String bootstrapServers() {
        return HOST + ":" + port;
    }

    @Override
    public Command prepare() throws IOException {
        Path topics = data.resolve("topics").toAbsolutePath();
        String settings = writeSettings(topics).toString();
        Command java = java(jvmOptions, cache);
        if (!Files.exists(topics.resolve("meta.properties"))) {
            java.with("kafka.tools.StorageTool", "format", "--cluster-id", CLUSTER_ID, "--config", settings)
                    .run();
        }
        return java.with("kafka.Kafka", settings);
    }

    /** The JVM with Kafka's jars, for which only the main class and its arguments are left to name. */
    @API(status = INTERNAL)
    public static Command java(List<String> jvmOptions, ProgramCache cache) throws IOException {
        Path jars = cache.folder("kafka-" + CLASS_PATH.fingerprint(), Kafka::unpack);
        return Command.java()
                .with(jvmOptions)
                .with("-Dorg.slf4j.simpleLogger.showDateTime=true")
                .with("-Dorg.slf4j.simpleLogger.dateTimeFormat=yyyy-MM-dd'T'HH:mm:ss.SSSXXX")
                .with("-cp", jars + "/*");
    }

    /** A KRaft broker opens its port only once the controller has let it serve. */
    @Override
    public boolean isReady() {
        return Ports.acceptsConnections(port);
    }

    private Path writeSettings(Path topics) throws IOException {
        Properties settings = new Properties();
        try (InputStream fixed = SETTINGS.open()) {
            settings.load(fixed);
        }
        String controller = HOST + ":" + controllerPort;
        settings.setProperty("listeners", "PLAINTEXT://" + bootstrapServers() + ",CONTROLLER://" + controller);
        settings.setProperty("controller.quorum.voters", "1@" + controller);
        settings.setProperty("log.dirs", topics.toString());

        Path file = Files.createDirectories(data).resolve("server.properties");
        try (OutputStream out = Files.newOutputStream(file)) {
            settings.store(out, "Written anew at every start");
        }
        return file;
    }

    private static void unpack(Path folder) throws IOException {
        try (InputStream classPath = CLASS_PATH.open()) {
            for (String name :
                    new String(classPath.readAllBytes(), UTF_8).strip().split(":", -1)) {
                try (InputStream jar = new Bundled(name).open()) {
                    Files.copy(jar, folder.resolve(Path.of(name).getFileName()));
                }
            }
        }
    }
}
