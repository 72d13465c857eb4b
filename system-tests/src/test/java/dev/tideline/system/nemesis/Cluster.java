package dev.tideline.system.nemesis;

import static org.awaitility.Awaitility.await;

import dev.tideline.testservers.RedisCluster;
import dev.tideline.testservers.SlotMove;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.cluster.models.partitions.ClusterPartitionParser;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** A Redis Cluster whose primaries are struck, one at a time. Each cure ends when every primary has a replica again. */
final class Cluster implements AutoCloseable {
    private static final int PRIMARIES = 3;

    private final RedisClient client = RedisClient.create();
    private final RedisCluster servers;
    private final List<ClusterNode> nodes;
    private final Random random;
    private @Nullable Resharding halfDone;

    Cluster(Path folder, Random random) {
        this.servers = new RedisCluster(folder);
        this.random = random;
        RedisURI seed = RedisURI.create(servers.url());
        this.nodes = ClusterPartitionParser.parse(servers.primaries().get(0).clusterNodes()).stream()
                .map(node ->
                        RedisURI.builder(seed).withPort(node.getUri().getPort()).build())
                .map(address -> new ClusterNode(client, address, folder))
                .toList();
    }

    String url() {
        return servers.url();
    }

    List<RedisCommands<String, String>> primaries() {
        return primaryNodes().stream().map(ClusterNode::redis).toList();
    }

    /** Its replica takes over if it stays away for more than three seconds. */
    Runnable kill() {
        ClusterNode primary = anyPrimary();
        primary.kill();
        return thenHeal(primary::start);
    }

    Runnable freeze() {
        ClusterNode primary = anyPrimary();
        primary.freeze();
        return thenHeal(primary::thaw);
    }

    /** As an operator would: the primary stays up, and becomes the replica. */
    Runnable failOver() {
        finishResharding();
        ClusterNode heir =
                anyOf(nodes.stream().filter(node -> !node.isPrimary()).toList());
        heir.redis().clusterFailover(false);
        return thenHeal(() -> await("the failover").until(heir::isPrimary));
    }

    /**
     * This has no cure: the slots stay so until {@link #finishResharding}, or until the next strike here.
     * They leave the fullest primary, since another may have given all its keys away in an earlier move.
     */
    void startResharding() {
        finishResharding();
        ClusterNode from = Collections.max(
                primaryNodes(),
                Comparator.comparingInt(
                        node -> SlotMove.slotsInUse(node.redis()).size()));
        List<ClusterNode> others =
                primaryNodes().stream().filter(node -> !node.equals(from)).toList();
        halfDone = new Resharding(from, anyOf(others), primaries());
    }

    void finishResharding() {
        if (halfDone != null) {
            halfDone.finish();
            halfDone = null;
        }
    }

    private ClusterNode anyPrimary() {
        finishResharding();
        return anyOf(primaryNodes());
    }

    private ClusterNode anyOf(List<ClusterNode> some) {
        return some.get(random.nextInt(some.size()));
    }

    private List<ClusterNode> primaryNodes() {
        return nodes.stream().filter(ClusterNode::isPrimary).toList();
    }

    private Runnable thenHeal(Runnable cure) {
        return () -> {
            cure.run();
            await("a whole cluster")
                    .ignoreExceptions()
                    .until(() -> primaryNodes().size() == PRIMARIES
                            && nodes.stream().allMatch(node -> node.seesAllWell(PRIMARIES)));
        };
    }

    @Override
    public void close() {
        nodes.forEach(ClusterNode::kill);
        client.shutdown();
        servers.close();
    }
}
