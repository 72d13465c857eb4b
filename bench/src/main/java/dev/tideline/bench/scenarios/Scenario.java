package dev.tideline.bench.scenarios;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.util.Locale;
import org.apiguardian.api.API;

/**
 * The benchmark's measurements, in the order in which they run. Those that leave Redis in need of refilling come last.
 */
public enum Scenario {
    PAGE,
    GATEWAY,
    SESSION,
    MEMORY,
    ENCODINGS,
    THRESHOLD,
    VISIBLE,
    DELIVERIES,
    @API(status = INTERNAL)
    LIVE,
    @API(status = INTERNAL)
    CROWD,
    MIXED,
    OVERLOAD,
    SOAK,
    EMPTIED,
    @API(status = INTERNAL)
    RESTART,
    INACTIVE,
    CLUSTER,
    /** Runs alone, since it needs the default rate limits and the default holding back. */
    @API(status = INTERNAL)
    NEIGHBOURS;

    boolean usesTheCrowd() {
        return compareTo(CROWD) >= 0 && compareTo(RESTART) <= 0;
    }

    void run(Stage stage) {
        switch (this) {
            case PAGE -> WarmPage.besideBaselines(stage);
            case GATEWAY -> WarmPage.throughGateway(stage);
            case SESSION -> Sessions.run(stage);
            case MEMORY -> Memory.run(stage);
            case ENCODINGS -> Encodings.run(stage);
            case THRESHOLD -> Threshold.run(stage);
            case VISIBLE -> PostToVisible.run(stage);
            case CROWD -> CrowdCosts.run(stage);
            case MIXED -> MixedLoad.run(stage);
            case DELIVERIES -> Deliveries.run(stage);
            case LIVE -> LiveFeeds.run(stage);
            case OVERLOAD -> Overload.run(stage);
            case SOAK -> Soak.run(stage);
            case EMPTIED -> EmptiedRedis.run(stage);
            case RESTART -> Restart.run(stage);
            case INACTIVE -> InactiveReaders.run(stage);
            case CLUSTER -> OnCluster.run(stage);
            case NEIGHBOURS -> Neighbours.run(stage);
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
