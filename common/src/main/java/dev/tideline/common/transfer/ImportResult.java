package dev.tideline.common.transfer;

import static java.util.Objects.requireNonNull;
import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.problems.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** What became of a batch. Each of its rows is added, was there already, or is refused. */
@API(status = INTERNAL)
public record ImportResult(int added, int existing, List<Refusal> refused) {

    /**
     * A row that was not stored, and why.
     *
     * @param row its place in the batch, from 0
     * @param missing set if the row is right in itself, but names what is not in the system
     */
    @API(status = INTERNAL)
    public record Refusal(int row, String reason, @Nullable Missing missing) {}

    /** Users by their subjects, and posts by their external IDs. */
    @API(status = INTERNAL)
    public record Missing(List<String> users, List<String> posts) {}

    /** Counts the rows of a batch as they are decided, in any order. */
    @API(status = INTERNAL)
    public static final class Tally {
        private final List<Refusal> refused = new ArrayList<>();
        private int added;
        private int existing;

        public void added(int rows) {
            added += rows;
        }

        public void existing(int rows) {
            existing += rows;
        }

        public void refuse(int row, String reason) {
            refused.add(new Refusal(row, reason, null));
        }

        /** For a row that fails one of the API's own checks. */
        public void refuse(int row, Problem problem) {
            refuse(row, requireNonNull(problem.getMessage()));
        }

        public void refuse(int row, String reason, Missing missing) {
            refused.add(new Refusal(row, reason, missing));
        }

        public ImportResult result() {
            return new ImportResult(
                    added,
                    existing,
                    refused.stream()
                            .sorted(Comparator.comparingInt(Refusal::row))
                            .toList());
        }
    }
}
