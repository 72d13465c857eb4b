package dev.tideline.common.transfer;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.problems.Problem;
import dev.tideline.common.requests.BodyLimit;
import dev.tideline.common.requests.Fields;
import java.util.List;
import org.apiguardian.api.API;

/** The body of an import's request: some rows of one of its files, such as {@code users}. */
@API(status = INTERNAL)
@BodyLimit(bytes = ImportBatch.MOST_BYTES)
public record ImportBatch<R>(List<R> rows) {
    public static final int MOST_ROWS = 5000;
    public static final int MOST_BYTES = 8 * 1024 * 1024;

    /** Refuses a batch that has no list of rows, or too long a one. */
    @Override
    public List<R> rows() {
        Fields.checkPresent("rows", rows);
        if (rows.size() > MOST_ROWS) {
            throw Problem.badField("rows", Problem.Flaw.TOO_LONG, "must have at most " + MOST_ROWS + " entries");
        }
        return rows;
    }
}
