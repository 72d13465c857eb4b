package dev.tideline.system.nemesis;

import static org.awaitility.Awaitility.await;

import dev.tideline.testservers.SlotMove;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.ArrayList;
import java.util.List;

/** A move of slots from one primary to another, which is left half done, as by a tool that has crashed. */
final class Resharding {
    private final List<SlotMove> moves = new ArrayList<>();

    /** Opens the slots of its timelines and viewers, and moves the keys of every second one. */
    Resharding(ClusterNode from, ClusterNode to, List<RedisCommands<String, String>> primaries) {
        List<Integer> slots =
                await("keys to move").until(() -> SlotMove.slotsInUse(from.redis()), found -> found.size() > 1);
        for (int i = 0; i < slots.size(); i++) {
            SlotMove move = new SlotMove(slots.get(i), from.redis(), to.asTarget(), primaries);
            moves.add(move);
            if (i % 2 == 0) {
                move.carryAll();
            }
        }
    }

    void finish() {
        moves.forEach(SlotMove::finish);
    }
}
