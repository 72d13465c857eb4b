package dev.tideline.common.redis;

import static org.apiguardian.api.API.Status.INTERNAL;

import io.lettuce.core.cluster.models.partitions.ClusterPartitionParser;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apiguardian.api.API;

/**
 * Watches the slots that are moving between the primaries of a cluster, to notice a move that is called off. After that
 * the slot's owner answers for all its keys, so those that had already moved miss every write. A later move could bring
 * those stale keys back into use.
 */
@API(status = INTERNAL)
public final class SlotMoves {

    /** Only a node's own line has these. */
    private static final Pattern MIGRATING = Pattern.compile("\\[(\\d+)->-(\\w+)]");

    private record Move(int slot, String targetId) {}

    private final Set<Move> open = new HashSet<>();

    /** Whether a move that an earlier call saw has ended anywhere but at its target. For one thread. */
    public boolean hasOneBeenCalledOff(Session session) {
        boolean isCalledOff = false;
        if (session.isCluster()) {
            for (String view : session.clusterViews()) {
                isCalledOff |= takeIn(view);
            }
        }
        return isCalledOff;
    }

    /** A primary is believed only about the slots that it owns. */
    private boolean takeIn(String view) {
        RedisClusterNode teller = ClusterPartitionParser.parse(view).stream()
                .filter(node -> node.is(RedisClusterNode.NodeFlag.MYSELF))
                .findFirst()
                .orElseThrow();
        Set<Move> going = MIGRATING
                .matcher(view)
                .results()
                .map(found -> new Move(Integer.parseInt(found.group(1)), found.group(2)))
                .filter(move -> teller.hasSlot(move.slot()))
                .collect(Collectors.toSet());
        Set<Move> ended = open.stream()
                .filter(move -> teller.hasSlot(move.slot()) && !going.contains(move))
                .collect(Collectors.toSet());
        open.removeAll(ended);
        open.addAll(going);
        return ended.stream().anyMatch(move -> !move.targetId().equals(teller.getNodeId()));
    }
}
