package dev.tideline.bench.stack;

import dev.tideline.bench.Waiting;
import dev.tideline.servers.process.Command;
import dev.tideline.servers.process.Ports;
import dev.tideline.servers.process.Server;
import dev.tideline.servers.process.ServerProcess;
import dev.tideline.servers.redis.Redis;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;

/** A Redis Cluster of three primaries without replicas. Their CPU time is reported as that of the stack's Redis. */
public final class RedisCluster implements AutoCloseable {
    private static final int PRIMARIES = 3;
    private static final int SLOTS = 16_384;

    private record Primary(Redis redis, int busPort) implements Server {
        @Override
        public String name() {
            return redis.name();
        }

        @Override
        public int port() {
            return redis.port();
        }

        @Override
        public Command prepare() throws IOException {
            return redis.prepare().with("--cluster-enabled", "yes", "--cluster-port", Integer.toString(busPort));
        }

        @Override
        public boolean isReady() {
            return redis.isReady();
        }

        boolean seesTheWhole() {
            try (Jedis client = new Jedis(HOST, port())) {
                return client.clusterInfo().contains("cluster_state:ok");
            }
        }
    }

    private final List<Primary> primaries;
    private final List<ServerProcess> processes;

    public RedisCluster(BenchStack stack) {
        primaries = Stream.generate(() -> new Primary(stack.anotherRedis(), Ports.free()))
                .limit(PRIMARIES)
                .toList();
        processes = primaries.stream()
                .map(primary -> stack.launch(primary).awaitReady())
                .toList();
        Primary first = primaries.get(0);
        for (int shard = 0; shard < PRIMARIES; shard++) {
            try (Jedis client = new Jedis(Server.HOST, primaries.get(shard).port())) {
                client.clusterSetConfigEpoch(shard + 1L);
                client.clusterAddSlots(IntStream.range(SLOTS * shard / PRIMARIES, SLOTS * (shard + 1) / PRIMARIES)
                        .toArray());
                client.sendCommand(
                        Protocol.Command.CLUSTER, "MEET", Server.HOST, "" + first.port(), "" + first.busPort());
            }
        }
        Waiting.until("the cluster has formed", () -> primaries.stream().allMatch(Primary::seesTheWhole));
    }

    public String url() {
        return primaries.get(0).redis().url();
    }

    @Override
    public void close() {
        processes.forEach(ServerProcess::kill);
    }
}
