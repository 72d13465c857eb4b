package dev.tideline.transfer.importing;

import dev.tideline.transfer.files.InputFile;
import dev.tideline.transfer.report.Terminal;
import dev.tideline.transfer.report.Words;
import java.time.Duration;
import java.util.Map;

/** The closing words of an import. */
record Summary(Terminal terminal, boolean isDryRun) {
    private static final int REJECTS_SHOWN = 5;

    void print(Map<InputFile, Tally> tallies, Rejects rejects, Duration took) {
        printLine("File", isDryRun ? "To add" : "Added", "Already there", "Repeated", "Rejected");
        tallies.forEach((file, tally) -> printLine(
                file.name(),
                Words.number(tally.added()),
                Words.number(tally.existing()),
                Words.number(tally.repeated()),
                Words.number(tally.rejected())));
        terminal.result("");

        long rows = tallies.values().stream().mapToLong(Tally::rows).sum();
        terminal.result("%s in %s, %s rows/s%s."
                .formatted(
                        Words.count(rows, "row"),
                        Words.span(took),
                        Words.number(rows * 1000 / Math.max(1, took.toMillis())),
                        terminal.warnings() == 0 ? "" : ", with " + Words.count(terminal.warnings(), "warning")));
        if (rejects.count() == 0) {
            terminal.result(isDryRun ? "No row was rejected." : "Every row is in, and feeds are up to date.");
        } else {
            terminal.result("Rejected %s. The reasons are in %s%s:"
                    .formatted(
                            Words.count(rejects.count(), "row"),
                            rejects.file(),
                            rejects.count() > REJECTS_SHOWN ? ", and begin with" : ""));
            rejects.forFirst(
                    REJECTS_SHOWN,
                    reject -> terminal.result(
                            "  %s, line %s: %s".formatted(reject.file(), reject.line(), reject.reason())));
        }
        if (isDryRun) {
            terminal.result("This was a dry run: nothing was written to the system.");
        }
    }

    private void printLine(String file, String added, String existing, String repeated, String rejected) {
        terminal.result("%-18s%12s%15s%12s%12s".formatted(file, added, existing, repeated, rejected));
    }
}
