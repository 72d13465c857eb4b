package dev.tideline.fanout.watermark;

import dev.tideline.common.events.Offsets;
import dev.tideline.common.ids.PostId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** IDs that wait for the workers to pass a place in one lane. */
final class PendingWatermarks {
    private static final Logger log = LoggerFactory.getLogger(PendingWatermarks.class);
    private static final int MOST = 1_000;

    private record Checkpoint(PostId id, Offsets written) {}

    private final Deque<Checkpoint> waiting = new ArrayDeque<>();

    /** Notes that all which this lane has to do for the posts up to the ID lies before these offsets. */
    void add(PostId id, Offsets written) {
        if (waiting.removeIf(earlier -> !written.reach(earlier.written()))) {
            log.error("Kafka has lost events that were not yet delivered. Empty Redis, or feeds will lack those posts");
        }
        if (waiting.size() == MOST
                || (!waiting.isEmpty() && waiting.getLast().written().equals(written))) {
            waiting.removeLast();
        }
        waiting.addLast(new Checkpoint(id, written));
    }

    /** The newest ID whose offsets the workers have passed since the last call. */
    Optional<PostId> passedBy(Offsets handled) {
        Optional<PostId> passed = Optional.empty();
        while (!waiting.isEmpty() && handled.reach(waiting.getFirst().written())) {
            passed = Optional.of(waiting.removeFirst().id());
        }
        return passed;
    }

    Optional<Offsets> newest() {
        return Optional.ofNullable(waiting.peekLast()).map(Checkpoint::written);
    }
}
