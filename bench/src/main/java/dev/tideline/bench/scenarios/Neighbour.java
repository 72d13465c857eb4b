package dev.tideline.bench.scenarios;

import dev.tideline.bench.load.Flow;
import dev.tideline.bench.load.Generator;
import dev.tideline.bench.load.Outcomes;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/**
 * An abusive client, or a locked row, whose effect on the other users is measured.
 *
 * @param stay how long one window with her lasts
 * @param conduct does what she does for that long, and says how her own requests ended
 * @param tidyUp undoes it, after the window
 */
record Neighbour(String name, Duration stay, Function<Duration, Outcomes> conduct, Runnable tidyUp) {
    /** One who leaves nothing behind. */
    Neighbour(String name, Duration stay, Function<Duration, Outcomes> conduct) {
        this(name, stay, conduct, () -> {});
    }

    /** Waits for the end of all its requests, whatever that end is. */
    static Outcomes send(Flow flow) {
        Generator.runToTheEnd(List.of(flow.countingErrors()));
        return Outcomes.of(flow.tally());
    }
}
