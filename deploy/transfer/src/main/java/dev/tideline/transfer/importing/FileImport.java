package dev.tideline.transfer.importing;

import dev.tideline.transfer.admin.AdminApi;
import dev.tideline.transfer.files.InputFile;
import dev.tideline.transfer.files.RowReader;
import dev.tideline.transfer.report.Progress;
import dev.tideline.transfer.report.Words;
import dev.tideline.transfer.rows.BadRow;
import dev.tideline.transfer.rows.Column;
import dev.tideline.transfer.rows.RawRow;
import dev.tideline.transfer.rows.Row;
import dev.tideline.transfer.rows.Table;
import java.util.function.Consumer;
import java.util.function.Function;

/** Sends one file's rows in their order, and then the reposts that came before their originals. */
final class FileImport {
    private static final int ROWS_BETWEEN_REPORTS = 500;

    private final Import job;
    private final InputFile file;
    private final AdminApi api;
    private final Ledger ledger;
    private final Scratch scratch;

    FileImport(Import job, InputFile file, AdminApi api, Ledger ledger, Scratch scratch) {
        this.job = job;
        this.file = file;
        this.api = api;
        this.ledger = ledger;
        this.scratch = scratch;
    }

    void run() {
        ledger.open(file);
        WaitingReposts waiting = new WaitingReposts(scratch);
        send(this::readRows, waiting::add);
        if (waiting.count() > 0) {
            sendAgain(waiting);
        }
    }

    private void readRows(Consumer<Row> batches) {
        Progress progress = new Progress(file.name(), job.terminal(), job.clock());
        int unreported = 0;
        try (RowReader rows = file.open(job.dialect(), job.terminal())) {
            for (RawRow raw = rows.next(); raw != null; raw = rows.next()) {
                try {
                    Row row = job.rules().check(file.table(), raw);
                    if (ledger.isFirstWithItsKey(file, row)) {
                        batches.accept(row);
                    }
                } catch (BadRow e) {
                    ledger.reject(file, raw, e.reason());
                }
                if (++unreported == ROWS_BETWEEN_REPORTS) {
                    progress.advance(unreported, rows.share());
                    unreported = 0;
                }
            }
        }
        progress.advance(unreported, 1);
        progress.finish();
    }

    /** Three more passes at most, however long the chains are, because each repost now follows its original. */
    private void sendAgain(WaitingReposts waiting) {
        Progress progress = new Progress("Reposts that had to wait", job.terminal(), job.clock());
        double total = (double) waiting.count();
        Function<Consumer<Row>, Consumer<Row>> counted =
                batches -> batches.andThen(row -> progress.advance(1, (progress.rows() + 1) / total));

        waiting.sortIntoChains();
        send(batches -> waiting.forEachHead(counted.apply(batches)), head -> {
            if (ledger.wasRejected(Table.POSTS, head.get(Column.REPOST_OF))) {
                rejectWithItsOriginal(head);
            } else {
                waiting.addOrphan(head);
            }
        });
        sendOrphans(waiting);
        send(batches -> waiting.forEachBelowAHead(counted.apply(batches)), this::rejectWithItsOriginal);
        waiting.forEachInACycle(row ->
                ledger.reject(file, row, "repost_of leads into a cycle of reposts, which never reaches an original."));
        progress.finish();
    }

    private void sendOrphans(WaitingReposts waiting) {
        long before = ledger.tallyOf(file).added();
        send(
                batches -> waiting.forEachOrphan(row -> batches.accept(row.withoutOriginal())),
                row -> ledger.reject(file, row, "repost_of names a post that is in neither the files nor the system."));
        long added = ledger.tallyOf(file).added() - before;
        if (added > 0) {
            job.terminal()
                    .warn("%s has %s with text whose original is in neither the files nor the system."
                                    .formatted(file.name(), Words.count(added, "repost"))
                            + " Such a repost is imported without an original.");
        }
    }

    /** Without its original it would stay so for good. This way it comes in when the original's row is mended. */
    private void rejectWithItsOriginal(Row repost) {
        String original = repost.get(Column.REPOST_OF);
        ledger.reject(
                file,
                repost,
                "repost_of names a post that could not be imported." + ledger.noteOnRejected(Table.POSTS, original));
    }

    /** @param lacksOriginal gets the reposts that were refused only because their original is not there */
    private void send(Consumer<Consumer<Row>> rows, Consumer<Row> lacksOriginal) {
        try (Batches batches = new Batches(
                batch -> api.send(file.table(), batch, job.isDryRun()),
                (batch, result) -> ledger.settle(file, batch, result, lacksOriginal))) {
            rows.accept(batches::add);
            batches.finish();
        }
    }
}
