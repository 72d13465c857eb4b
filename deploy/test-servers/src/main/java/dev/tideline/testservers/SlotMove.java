package dev.tideline.testservers;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.servers.process.Server;
import io.lettuce.core.MigrateArgs;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.cluster.SlotHash;
import java.util.List;
import java.util.stream.Stream;
import org.apiguardian.api.API;

/** A slot of a Redis Cluster on its way from one primary to another, in steps that a test can stop between. */
@API(status = INTERNAL)
public final class SlotMove {
    private static final int MIGRATE_TIMEOUT_MILLIS = 5_000;

    /** The primary that gets the slot, with the port and password by which the owner reaches it. */
    public record Target(RedisCommands<String, String> redis, int port, String password) {}

    private final int slot;
    private final RedisCommands<String, String> from;
    private final Target to;
    private final String targetId;
    private final List<RedisCommands<String, String>> primaries;

    /** Opens the slot. No key moves yet. */
    public SlotMove(
            int slot, RedisCommands<String, String> from, Target to, List<RedisCommands<String, String>> primaries) {
        this.slot = slot;
        this.from = from;
        this.to = to;
        this.targetId = to.redis().clusterMyId();
        this.primaries = primaries;
        to.redis().clusterSetSlotImporting(slot, from.clusterMyId());
        from.clusterSetSlotMigrating(slot, targetId);
    }

    /** The slots in which this primary has timelines or viewers. */
    public static List<Integer> slotsInUse(RedisCommands<String, String> primary) {
        return Stream.of("feed:*", "by:*", "viewer:*")
                .flatMap(kind -> primary.keys(kind).stream())
                .map(SlotHash::getSlot)
                .distinct()
                .toList();
    }

    public void carry(String key) {
        MigrateArgs<String> what = MigrateArgs.Builder.key(key).replace().auth(to.password());
        from.migrate(Server.HOST, to.port(), 0, MIGRATE_TIMEOUT_MILLIS, what);
    }

    /** Returns how many keys were left to move. The slot stays open. */
    public int carryAll() {
        int moved = 0;
        while (from.clusterCountKeysInSlot(slot) > 0) {
            for (String key : from.clusterGetKeysInSlot(slot, 100)) {
                carry(key);
                moved++;
            }
        }
        return moved;
    }

    /** Returns how many keys were left to move. */
    public int finish() {
        int moved = carryAll();
        Stream.concat(Stream.of(to.redis(), from), primaries.stream())
                .distinct()
                .forEach(primary -> primary.clusterSetSlotNode(slot, targetId));
        return moved;
    }

    /** The owner serves the whole slot again, without the keys that have left. */
    public void callOff() {
        from.clusterSetSlotStable(slot);
    }
}
