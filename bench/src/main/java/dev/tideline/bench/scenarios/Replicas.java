package dev.tideline.bench.scenarios;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tideline.bench.cpu.Subject;
import dev.tideline.bench.stack.BenchStack;
import dev.tideline.common.redis.Keys;
import dev.tideline.local.stack.Service;
import dev.tideline.local.stack.ServiceServer;
import dev.tideline.servers.process.Ports;
import dev.tideline.servers.process.Server;
import dev.tideline.servers.process.ServerProcess;
import dev.tideline.servers.redis.Redis;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import redis.clients.jedis.Jedis;

/**
 * Further feed-services on the stack, which serve the same readers in other ways. The cost of a replica's page counts
 * what a page counts, with the replica's own processes in place of the stack's.
 */
final class Replicas implements AutoCloseable {
    private static final String FEED_SERVICE = Service.FEED_SERVICE.module();
    private static final String SMALL_CACHE = FEED_SERVICE + "-16kb";
    private static final String OTHER_BUILD = FEED_SERVICE + "-other";
    private static final String OTHER_REDIS = BenchStack.REDIS + "-other";

    private final Stage stage;
    private final int[] readers;
    private final ServiceServer usual;
    private final List<ServerProcess> processes = new ArrayList<>();
    private final List<Reads> readsOfEach = new ArrayList<>();

    Replicas(Stage stage, int[] readers) {
        this.stage = stage;
        this.readers = readers;
        this.usual = stage.stack.serverOf(Service.FEED_SERVICE);
    }

    /** Its near cache has room for less than a page. */
    Subject missingTheNearCache(String name) {
        Reads reads = start(SMALL_CACHE, usual.jar(), Map.of("FEED_NEAR_CACHE_SIZE", "16KB"));
        return new Subject(name, name, productWith(Map.of(FEED_SERVICE, SMALL_CACHE)), reads);
    }

    /** It has its own Redis, as two builds would overwrite each other's cached forms, and fills whole feeds there. */
    Subject ofAnotherBuild(String name, Path jar) {
        Redis redis = stage.stack.anotherRedis();
        launch(OTHER_REDIS, redis).awaitReady();
        copyWatermarkTo(redis);
        String cap = Integer.toString(stage.redis().cap());
        Reads reads = start(OTHER_BUILD, jar, Map.of("TIDELINE_REDIS_URL", redis.url(), "FEED_FIRST_FILL", cap));
        return new Subject(
                name, name, productWith(Map.of(FEED_SERVICE, OTHER_BUILD, BenchStack.REDIS, OTHER_REDIS)), reads);
    }

    /** The replicas start side by side. This waits for them, and has each reader read once from each. */
    void awaitReady() {
        processes.forEach(ServerProcess::awaitReady);
        stage.recordings.prepare(List.of(SMALL_CACHE, OTHER_BUILD));
        readsOfEach.forEach(Reads::onceEach);
    }

    @Override
    public void close() {
        processes.forEach(ServerProcess::kill);
    }

    private Reads start(String name, Path jar, Map<String, String> variables) {
        int port = Ports.freeRange(usual.ports().size());
        launch(name, new ServiceServer(name, usual.service(), port, usual.java(), jar, usual.copies()).with(variables));
        Reads reads = Reads.checked(stage, port, stage.visitsBy(readers));
        readsOfEach.add(reads);
        return reads;
    }

    private ServerProcess launch(String name, Server server) {
        ServerProcess process = stage.stack.launchAs(name, server);
        processes.add(process);
        return process;
    }

    /** No worker writes to that Redis. Nothing is posted meanwhile, so one copy stays good. */
    private void copyWatermarkTo(Redis other) {
        byte[] key = Keys.watermark().getBytes(UTF_8);
        try (Jedis from = stage.connectToRedis();
                Jedis to = new Jedis(Server.HOST, other.port())) {
            to.set(key, from.get(key));
        }
    }

    private static List<String> productWith(Map<String, String> standIns) {
        return BenchStack.PRODUCT.stream()
                .map(process -> standIns.getOrDefault(process, process))
                .toList();
    }
}
