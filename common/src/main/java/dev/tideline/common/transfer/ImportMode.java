package dev.tideline.common.transfer;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.problems.Problem;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** Whether a batch is stored, or only checked. */
@API(status = INTERNAL)
public enum ImportMode {
    WRITE,
    DRY_RUN;

    /** Reads the parameter {@code dry_run}. An empty one is refused: taking it for false would write. */
    public static ImportMode of(@Nullable String dryRun) {
        if (dryRun == null || dryRun.equalsIgnoreCase("false")) {
            return WRITE;
        }
        if (dryRun.equalsIgnoreCase("true")) {
            return DRY_RUN;
        }
        throw Problem.badField("dry_run", Problem.Flaw.INVALID, "must be true or false");
    }
}
