package dev.tideline.system.checker;

import dev.tideline.system.fixture.Tideline;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** 100,000 operations over 20 seeds. Not part of the usual build: {@code system-tests/run LongFeedCheck}. */
class LongFeedCheck {
    private static final int FIRST = Integer.getInteger("checker.first", 1);
    private static final int SEEDS = Integer.getInteger("checker.seeds", 20);
    private static final int STEPS = Integer.getInteger("checker.steps", 5_000);

    @Test
    void everyHistoryEqualsTheModel() throws IOException {
        try (Tideline tideline = new Tideline(FeedChecker.TINY);
                SecondReplica replica = new SecondReplica(tideline)) {
            for (int seed = FIRST; seed < FIRST + SEEDS; seed++) {
                new FeedChecker(tideline, () -> List.of(tideline.redis()), seed, replica.requests()).check(STEPS);
            }
        }
    }
}
