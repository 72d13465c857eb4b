package dev.tideline.follows.transfer;

import dev.tideline.common.ids.Ids;
import dev.tideline.common.problems.Problem;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The sort key of the last row of a page. What its two numbers mean is for each export to say. */
record ExportCursor(long group, long position) {
    private static final ExportCursor START = new ExportCursor(0, 0);

    static ExportCursor parse(@Nullable String text) {
        if (text == null || text.isEmpty()) {
            return START;
        }
        int dash = text.indexOf('-');
        try {
            return new ExportCursor(
                    Ids.parse(text.substring(0, Math.max(dash, 0))), Ids.parse(text.substring(dash + 1)));
        } catch (NumberFormatException e) {
            throw Problem.badField("cursor", Problem.Flaw.INVALID, "must be the next of an earlier page");
        }
    }

    /** What follows these rows, of which at most {@code limit} were asked for. Null if they were the last. */
    static <T> @Nullable String after(List<T> rows, int limit, Function<T, ExportCursor> keyOf) {
        if (rows.size() < limit) {
            return null;
        }
        ExportCursor last = keyOf.apply(rows.get(rows.size() - 1));
        return last.group + "-" + last.position;
    }
}
