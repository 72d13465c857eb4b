package dev.tideline.system.nemesis;

import static org.awaitility.Awaitility.await;

import dev.tideline.testservers.RedisCluster;
import java.util.List;
import java.util.stream.Stream;

/** A move of slots from one primary to another, which is left half done, as by a tool that has crashed. */
final class Resharding {
    private final ClusterNode from;
    private final ClusterNode to;
    private final List<ClusterNode> primaries;
    private final List<Integer> slots;

    /** Opens the slots of its timelines and viewers, and moves the keys of every second one. */
    Resharding(ClusterNode from, ClusterNode to, List<ClusterNode> primaries) {
        this.from = from;
        this.to = to;
        this.primaries = primaries;
        this.slots =
                await("keys to move").until(() -> RedisCluster.slotsInUse(from.redis()), found -> found.size() > 1);
        String source = from.redis().clusterMyId();
        String target = to.redis().clusterMyId();
        for (int i = 0; i < slots.size(); i++) {
            to.redis().clusterSetSlotImporting(slots.get(i), source);
            from.redis().clusterSetSlotMigrating(slots.get(i), target);
            if (i % 2 == 0) {
                from.moveKeysOf(slots.get(i), to);
            }
        }
    }

    void finish() {
        String target = to.redis().clusterMyId();
        for (int slot : slots) {
            from.moveKeysOf(slot, to);
            Stream.concat(Stream.of(to, from), primaries.stream())
                    .distinct()
                    .forEach(node -> node.redis().clusterSetSlotNode(slot, target));
        }
    }
}
