package dev.tideline.fanout.lanes;

import dev.tideline.common.events.Event;
import dev.tideline.common.events.Lane;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * What is done with a lane's events.
 *
 * @param batch the most events taken at once, and so the most that a crash repeats
 * @param prepare is given a whole batch first. The action that it returns then gets the batch's events, group by group
 */
record LaneHandler<E extends Event>(
        Lane lane,
        Class<E> kind,
        int batch,
        Function<E, Object> groupOf,
        Function<List<E>, Consumer<List<E>>> prepare) {

    /** For an action that needs no preparation. */
    static <E extends Event> LaneHandler<E> of(
            Lane lane, Class<E> kind, int batch, Function<E, Object> groupOf, Consumer<List<E>> action) {
        return new LaneHandler<>(lane, kind, batch, groupOf, events -> action);
    }

    LaneHandler<E> precededBy(Runnable step) {
        return new LaneHandler<>(lane, kind, batch, groupOf, events -> {
            step.run();
            return prepare.apply(events);
        });
    }
}
