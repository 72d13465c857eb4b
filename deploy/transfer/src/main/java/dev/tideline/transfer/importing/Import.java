package dev.tideline.transfer.importing;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.transfer.admin.AdminApi;
import dev.tideline.transfer.files.Dialect;
import dev.tideline.transfer.files.Folder;
import dev.tideline.transfer.files.InputFile;
import dev.tideline.transfer.report.CannotGoOn;
import dev.tideline.transfer.report.Terminal;
import dev.tideline.transfer.report.Words;
import dev.tideline.transfer.rows.RowRules;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.apiguardian.api.API;

/** One run of the import: from the folder to the summary. */
@API(status = INTERNAL)
public record Import(Dialect dialect, RowRules rules, boolean isDryRun, Terminal terminal, Clock clock) {
    /** Returns whether every row is in. Nothing is sent until the start of every file has been checked. */
    public boolean run(Path folder, Path rejectsFile, Supplier<AdminApi> connection) {
        Instant start = clock.instant();
        try (Scratch scratch = new Scratch()) {
            List<InputFile> files = Folder.toImport(folder, rejectsFile, terminal);
            files.forEach(file -> file.open(dialect, terminal).close());
            AdminApi api = connection.get();
            Rejects rejects = new Rejects(rejectsFile, scratch);
            Ledger ledger = new Ledger(scratch, rejects, isDryRun);
            try {
                files.forEach(file -> new FileImport(this, file, api, ledger, scratch).run());
                if (!isDryRun) {
                    api.awaitFeeds();
                }
            } catch (CannotGoOn e) {
                reportStop(rejects);
                throw e;
            }
            rejects.write();
            new Summary(terminal, isDryRun).print(ledger.tallies(), rejects, Duration.between(start, clock.instant()));
            return rejects.count() == 0;
        }
    }

    private void reportStop(Rejects rejects) {
        rejects.write();
        if (rejects.count() > 0) {
            terminal.say(
                    "%s lists the %s rejected so far.".formatted(rejects.file(), Words.count(rejects.count(), "row")));
        }
        if (!isDryRun) {
            terminal.say("The import is not complete. What is in stays in, and it is safe to run the command again.");
        }
    }
}
