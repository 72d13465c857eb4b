package dev.tideline.transfer.importing;

import dev.tideline.transfer.admin.BatchResult;
import dev.tideline.transfer.files.InputFile;
import dev.tideline.transfer.report.Words;
import dev.tideline.transfer.rows.Column;
import dev.tideline.transfer.rows.RawRow;
import dev.tideline.transfer.rows.Row;
import dev.tideline.transfer.rows.Table;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides and records what becomes of each row. Every row ends in exactly one count of its file's {@link Tally}. */
final class Ledger {
    private final Map<InputFile, Tally> tallies = new LinkedHashMap<>();
    private final Rejects rejects;
    private final SeenKeys seenKeys;
    private final @Nullable DryRun dryRun;

    Ledger(Scratch scratch, Rejects rejects, boolean isDryRun) {
        this.rejects = rejects;
        this.seenKeys = new SeenKeys(scratch);
        this.dryRun = isDryRun ? new DryRun(scratch) : null;
    }

    void open(InputFile file) {
        count(file, Tally.NONE);
    }

    /** The server would take a second row with the same key as "already there", and what differs would be lost. */
    boolean isFirstWithItsKey(InputFile file, Row row) {
        Column key = file.table().key().orElse(null);
        SeenKeys.Earlier earlier = key == null ? null : seenKeys.add(file.table(), row.get(key), row);
        if (earlier == null) {
            return true;
        }
        if (earlier.isSame()) {
            count(file, Tally.ONE_REPEATED);
        } else {
            reject(
                    file,
                    row,
                    "%s is the same as on line %s, but the rest of the row is not.".formatted(key, earlier.line()));
        }
        return false;
    }

    void settle(InputFile file, List<Row> batch, BatchResult result, Consumer<Row> lacksOriginal) {
        count(file, new Tally(result.added(), result.existing(), 0, 0));
        Map<Integer, BatchResult.Refusal> refusals = new HashMap<>();
        result.refused().forEach(refusal -> refusals.put(refusal.row(), refusal));
        for (int index = 0; index < batch.size(); index++) {
            Row row = batch.get(index);
            BatchResult.Refusal refusal = refusals.get(index);
            if (refusal == null) {
                rehearse(file, row);
            } else {
                settleRefused(file, row, refusal, lacksOriginal);
            }
        }
    }

    private void settleRefused(InputFile file, Row row, BatchResult.Refusal refusal, Consumer<Row> lacksOriginal) {
        BatchResult.Missing missing = refusal.missing();
        if (missing == null) {
            reject(file, row, refusal.reason());
            return;
        }
        if (dryRun != null) {
            missing = dryRun.stillMissing(missing);
        }
        if (!missing.users().isEmpty()) {
            reject(file, row, reasonFor(row, Table.USERS, missing.users().get(0)));
        } else if (!missing.posts().isEmpty() && file.table() == Table.POSTS) {
            lacksOriginal.accept(row);
        } else if (!missing.posts().isEmpty()) {
            reject(file, row, reasonFor(row, Table.POSTS, missing.posts().get(0)));
        } else if (dryRun == null) {
            reject(file, row, refusal.reason());
        } else {
            count(file, Tally.ONE_ADDED);
            rehearse(file, row);
        }
    }

    /** The server's own reason may also blame things that a dry run has found in the files. */
    private String reasonFor(Row row, Table table, String name) {
        boolean isUser = table == Table.USERS;
        String culprit = (isUser ? Stream.of(Column.USER, Column.TARGET, Column.AUTHOR) : Stream.of(Column.POST))
                .filter(column -> name.equals(row.values().get(column)))
                .map(Column::toString)
                .findFirst()
                .orElse("The row");
        String start = "%s names the unknown %s %s".formatted(culprit, isUser ? "user" : "post", Words.quoted(name));
        return wasRejected(table, name)
                ? start + "." + noteOnRejected(table, name)
                : start + ", which is in neither the files nor the system.";
    }

    /** In a dry run, takes back a row that was counted as in, if it clashes with an earlier one. */
    private void rehearse(InputFile file, Row row) {
        if (dryRun != null) {
            dryRun.add(file.table(), row).ifPresent(clash -> {
                count(file, tallyOf(file).added() > 0 ? new Tally(-1, 0, 0, 0) : new Tally(0, -1, 0, 0));
                reject(file, row, clash);
            });
        }
    }

    void reject(InputFile file, RawRow row, String reason) {
        reject(file, row.line(), file.table().key().flatMap(row::text), reason);
    }

    void reject(InputFile file, Row row, String reason) {
        reject(file, row.line(), file.table().key().map(row::get), reason);
    }

    private void reject(InputFile file, long line, Optional<String> key, String reason) {
        rejects.add(file, line, key.orElse(null), reason);
        count(file, Tally.ONE_REJECTED);
    }

    boolean wasRejected(Table table, String key) {
        return rejects.find(table, key).isPresent();
    }

    /** A sentence to append to a reason, or nothing. */
    String noteOnRejected(Table table, String key) {
        return rejects.find(table, key)
                .map(reject -> " Its row was rejected: see %s, line %s.".formatted(reject.file(), reject.line()))
                .orElse("");
    }

    Tally tallyOf(InputFile file) {
        return tallies.getOrDefault(file, Tally.NONE);
    }

    Map<InputFile, Tally> tallies() {
        return Collections.unmodifiableMap(tallies);
    }

    private void count(InputFile file, Tally more) {
        tallies.merge(file, more, Tally::plus);
    }
}
