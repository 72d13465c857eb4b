package dev.tideline.testservers;

import static org.apiguardian.api.API.Status.INTERNAL;
import static org.awaitility.Awaitility.await;

import dev.tideline.servers.process.Command;
import dev.tideline.servers.process.Ports;
import dev.tideline.servers.process.Server;
import dev.tideline.servers.process.ServerProcess;
import dev.tideline.servers.programs.ProgramCache;
import dev.tideline.servers.programs.SearchPath;
import dev.tideline.servers.redis.Redis;
import dev.tideline.servers.redis.RedisProgram;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SslOptions;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.output.StatusOutput;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apiguardian.api.API;
import org.awaitility.core.ConditionFactory;

/** Three primaries, as a rule with a replica each, behind a password, on loopback. */
@API(status = INTERNAL)
public final class RedisCluster implements AutoCloseable {
    private static final int SHARDS = 3;

    /** The shard of {@link #withoutReplicas} that has no slots. */
    public static final int NEWCOMER = SHARDS;

    private record Member(Redis redis, int busPort, String password, Optional<Certificate> tls) implements Server {
        @Override
        public String name() {
            return "redis-" + port();
        }

        @Override
        public int port() {
            return redis.port();
        }

        @Override
        public Command prepare() throws IOException {
            return redis.prepare()
                    .with("--cluster-enabled", "yes", "--cluster-port", Integer.toString(busPort))
                    .with("--cluster-node-timeout", "3000")
                    .with("--requirepass", password, "--masterauth", password)
                    .with("--repl-diskless-sync-delay", "0", "--repl-ping-replica-period", "1")
                    .with(tls.map(this::optionsFor).orElse(List.of()));
        }

        private List<String> optionsFor(Certificate certificate) {
            String file = certificate.file().toString();
            return Command.of("--port", "0", "--tls-port", Integer.toString(port()))
                    .with("--tls-cert-file", file, "--tls-ca-cert-file", file)
                    .with("--tls-key-file", certificate.keyFile().toString())
                    .with("--tls-cluster", "yes", "--tls-replication", "yes", "--tls-auth-clients", "no")
                    .words();
        }

        @Override
        public boolean isReady() {
            return Ports.acceptsConnections(port());
        }

        String url() {
            return urlFor(":" + password);
        }

        String urlFor(String login) {
            return tls.isPresent()
                    ? "rediss://%s@%s:%s".formatted(login, Certificate.HOST, port())
                    : "redis://%s@%s:%s".formatted(login, HOST, port());
        }
    }

    private record Node(Member member, ServerProcess process, RedisCommands<String, String> redis, String id) {}

    private final RedisClient client = RedisClient.create();
    private final List<Node> nodes = new ArrayList<>();
    private final List<Node> primaries = new CopyOnWriteArrayList<>();

    public RedisCluster(Path folder) {
        this(folder, SHARDS, Optional.empty());
        replicate();
    }

    /** It speaks only TLS. */
    public RedisCluster(Path folder, Certificate certificate) {
        this(folder, SHARDS, Optional.of(certificate));
        replicate();
    }

    /**
     * A cluster that goes on without a primary that is lost, whose keys nobody takes over. It also has a fourth primary,
     * which has just joined and has no slots.
     */
    public static RedisCluster withoutReplicas(Path folder) {
        RedisCluster cluster = new RedisCluster(folder, 1, Optional.empty());
        cluster.nodes.forEach(node -> node.redis().configSet("cluster-require-full-coverage", "no"));
        cluster.primaries.add(cluster.nodes.get(NEWCOMER));
        return cluster;
    }

    private RedisCluster(Path folder, int spares, Optional<Certificate> tls) {
        tls.map(certificate -> SslOptions.builder()
                        .trustManager(certificate.file().toFile())
                        .build())
                .ifPresent(trust -> client.setOptions(
                        ClientOptions.builder().sslOptions(trust).build()));
        Path program = RedisProgram.find(SearchPath.ofEnvironment(), ProgramCache.ofUser(), System.err::println);
        String password = UUID.randomUUID().toString();
        for (int i = 0; i < SHARDS + spares; i++) {
            Member member = new Member(
                    new Redis(program, folder.resolve("node-" + i), Ports.free(), Redis.DEFAULT_TIMELINE_CAP),
                    Ports.free(),
                    password,
                    tls);
            ServerProcess process =
                    ServerProcess.launch(member, folder.resolve(i + ".log")).awaitReady();
            RedisCommands<String, String> redis =
                    client.connect(RedisURI.create(member.url())).sync();
            nodes.add(new Node(member, process, redis, redis.clusterMyId()));
        }
        form();
    }

    private void form() {
        for (int i = 0; i < nodes.size(); i++) {
            nodes.get(i).redis().clusterSetConfigEpoch(i + 1L);
        }
        for (int shard = 0; shard < SHARDS; shard++) {
            primaries.add(nodes.get(shard));
            nodes.get(shard)
                    .redis()
                    .clusterAddSlots(IntStream.range(
                                    SlotHash.SLOT_COUNT * shard / SHARDS, SlotHash.SLOT_COUNT * (shard + 1) / SHARDS)
                            .toArray());
        }
        for (Node node : nodes) {
            var meet = new CommandArgs<>(StringCodec.UTF8)
                    .add("MEET")
                    .add(Server.HOST)
                    .add(node.member().port())
                    .add(node.member().busPort());
            nodes.get(0).redis().dispatch(CommandType.CLUSTER, new StatusOutput<>(StringCodec.UTF8), meet);
        }
        soon().until(() ->
                nodes.stream().allMatch(node -> node.redis().clusterInfo().contains("cluster_state:ok")));
        soon().until(() -> nodes.stream()
                .allMatch(node -> nodes.stream()
                        .allMatch(other -> node.redis().clusterNodes().contains(other.id()))));
    }

    private void replicate() {
        for (int shard = 0; shard < SHARDS; shard++) {
            RedisCommands<String, String> replica = nodes.get(SHARDS + shard).redis();
            replica.clusterReplicate(nodes.get(shard).id());
            soon().until(() -> replica.info("replication").contains("master_link_status:up"));
        }
        soon().until(() -> nodes.stream().allMatch(RedisCluster::knowsEveryReplica));
    }

    /** The news spreads by gossip. Until it has, a primary ignores a replica that asks to take over. */
    private static boolean knowsEveryReplica(Node node) {
        return node.redis()
                        .clusterNodes()
                        .lines()
                        .filter(line -> line.contains("slave "))
                        .count()
                == SHARDS;
    }

    /** Of the first primary only: the services find the rest, and must manage without this one later. */
    public String url() {
        return nodes.get(0).member().url();
    }

    /** Makes a user with these rights on every node, and returns the {@link #url} for that user. */
    public String addUser(String name, String rights) {
        String password = UUID.randomUUID().toString();
        var arguments = new CommandArgs<>(StringCodec.UTF8)
                .add("SETUSER")
                .add(name)
                .add("on")
                .add(">" + password);
        Stream.of(rights.split(" ")).forEach(arguments::add);
        nodes.forEach(node -> node.redis().dispatch(CommandType.ACL, new StatusOutput<>(StringCodec.UTF8), arguments));
        return nodes.get(0).member().urlFor(name + ":" + password);
    }

    /** From now on the nodes name one another by a host name too. Their redirects still give IP addresses. */
    public void announceHostNames() {
        nodes.forEach(node -> node.redis().configSet("cluster-announce-hostname", Certificate.HOST));
        soon().until(() -> nodes.stream()
                .flatMap(node -> node.redis().clusterNodes().lines())
                .allMatch(line -> line.contains("," + Certificate.HOST)));
    }

    public List<RedisCommands<String, String>> primaries() {
        return primaries.stream().map(Node::redis).toList();
    }

    /** Kills the first primary, and waits until its replica has taken over. */
    public void failOver() {
        nodes.get(0).process().kill();
        awaitHeir(0);
    }

    /** Has a primary's replica take over, while the primary stays up as a replica. */
    public void switchOver(int shard) {
        nodes.get(SHARDS + shard).redis().clusterFailover(false);
        awaitHeir(shard);
        soon().until(() -> nodes.get(shard).redis().info("replication").contains("role:slave"));
    }

    private void awaitHeir(int shard) {
        Node heir = nodes.get(SHARDS + shard);
        soon().until(() -> heir.redis().info("replication").contains("role:master"));
        primaries.set(shard, heir);
        soon().until(() ->
                primaries().stream().allMatch(redis -> redis.clusterInfo().contains("cluster_state:ok")));
    }

    /** Moves the slots in which one primary has timelines or viewers to the next, and returns how many keys moved. */
    public int reshard(int shard) {
        int moved = 0;
        for (int slot : SlotMove.slotsInUse(primaries.get(shard).redis())) {
            moved += beginMove(slot, shard, (shard + 1) % SHARDS).finish();
        }
        return moved;
    }

    /** The shard that was given this key's slot when the cluster was formed. */
    public static int shardOf(String key) {
        return IntStream.range(0, SHARDS)
                .filter(shard -> SlotHash.getSlot(key) < SlotHash.SLOT_COUNT * (shard + 1) / SHARDS)
                .findFirst()
                .orElseThrow();
    }

    public ServerProcess processOf(int shard) {
        return primaries.get(shard).process();
    }

    /** Opens the slot of this key, which has not moved before, for a move to another shard. No key moves yet. */
    public SlotMove beginMove(String key, int toShard) {
        return beginMove(SlotHash.getSlot(key), shardOf(key), toShard);
    }

    private SlotMove beginMove(int slot, int fromShard, int toShard) {
        Node to = primaries.get(toShard);
        var target =
                new SlotMove.Target(to.redis(), to.member().port(), to.member().password());
        return new SlotMove(slot, primaries.get(fromShard).redis(), target, primaries());
    }

    private static ConditionFactory soon() {
        return await().atMost(Duration.ofMinutes(2));
    }

    @Override
    public void close() {
        client.shutdown();
        nodes.forEach(node -> node.process().kill());
    }
}
