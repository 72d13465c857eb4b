package dev.tideline.system.nemesis;

import static java.util.Objects.requireNonNull;
import static org.awaitility.Awaitility.await;

import dev.tideline.servers.process.Command;
import dev.tideline.servers.process.Ports;
import dev.tideline.servers.process.Server;
import dev.tideline.servers.process.ServerProcess;
import dev.tideline.servers.process.Signal;
import dev.tideline.servers.programs.ProgramCache;
import dev.tideline.servers.programs.SearchPath;
import dev.tideline.servers.redis.Redis;
import dev.tideline.servers.redis.RedisProgram;
import dev.tideline.testservers.SlotMove;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A running node of a Redis Cluster, which can be killed and started again with the settings that it had. */
final class ClusterNode implements Server {
    private static final List<String> KEPT_SETTINGS = List.of(
            "dir",
            "cluster-enabled",
            "cluster-port",
            "cluster-node-timeout",
            "requirepass",
            "masterauth",
            "repl-diskless-sync-delay",
            "repl-ping-replica-period");

    private final RedisClient client;
    private final RedisURI address;
    private final Path logs;
    private final Map<String, String> settings = new TreeMap<>();
    private StatefulRedisConnection<String, String> connection;
    private ProcessHandle process;

    ClusterNode(RedisClient client, RedisURI address, Path logs) {
        this.client = client;
        this.address = address;
        this.logs = logs;
        this.connection = client.connect(address);
        this.process = findProcess();
        KEPT_SETTINGS.forEach(name -> settings.putAll(redis().configGet(name)));
    }

    RedisCommands<String, String> redis() {
        return connection.sync();
    }

    boolean isPrimary() {
        return redis().info("replication").contains("role:master");
    }

    /** Whether it is in step with its primary, suspects nobody, and knows this many replicas. */
    boolean seesAllWell(int replicas) {
        String nodes = redis().clusterNodes();
        return !redis().info("replication").contains("master_link_status:down")
                && redis().clusterInfo().contains("cluster_state:ok")
                && !nodes.contains("fail")
                && nodes.lines().filter(line -> line.contains("slave ")).count() == replicas;
    }

    SlotMove.Target asTarget() {
        return new SlotMove.Target(redis(), port(), setting("requirepass"));
    }

    void freeze() {
        Signal.STOP.sendTo(List.of(process));
    }

    void thaw() {
        Signal.CONT.sendTo(List.of(process));
    }

    void kill() {
        connection.close();
        process.destroyForcibly();
        process.onExit().join();
    }

    void start() {
        ServerProcess.launch(this, logs.resolve(name() + ".log")).awaitReady();
        connection = await(name()).ignoreExceptions().until(() -> client.connect(address), connected -> true);
        process = findProcess();
    }

    @Override
    public String name() {
        return "redis-" + port();
    }

    @Override
    public int port() {
        return address.getPort();
    }

    @Override
    public Command prepare() throws IOException {
        Path program = RedisProgram.find(SearchPath.ofEnvironment(), ProgramCache.ofUser(), System.err::println);
        return new Redis(program, Path.of(setting("dir")), port(), Redis.DEFAULT_TIMELINE_CAP)
                .prepare()
                .with(KEPT_SETTINGS.stream()
                        .flatMap(name -> Stream.of("--" + name, setting(name)))
                        .toList());
    }

    @Override
    public boolean isReady() {
        return Ports.acceptsConnections(port());
    }

    private String setting(String name) {
        return requireNonNull(settings.get(name));
    }

    private ProcessHandle findProcess() {
        String id = redis().info("server").replaceFirst("(?s).*process_id:(\\d+).*", "$1");
        return ProcessHandle.of(Long.parseLong(id)).orElseThrow();
    }
}
