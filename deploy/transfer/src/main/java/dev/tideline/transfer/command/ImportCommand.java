package dev.tideline.transfer.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tideline.transfer.files.Dialect;
import dev.tideline.transfer.importing.Import;
import dev.tideline.transfer.report.Terminal;
import dev.tideline.transfer.rows.RowRules;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line of {@code import}. */
@Command(
        name = "import",
        description = {
            "Loads a folder's files into the system, which goes on serving.",
            "A row that is already there is left as it is, so it is safe to run again.",
            "",
            "Each file is .csv with a header, or .jsonl, and may be gzipped (.gz):",
            "  users    subject, handle; optional: display_name, avatar_url, private, data",
            "  follows  user, target (subjects); the same for requests, blocks and mutes",
            "  posts    external_id, author, created_at;",
            "           optional: text, link, repost_of, images, data, edited_at",
            "  hidden   user, post (an external_id)",
            "  suspensions  subject",
            ""
        },
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:Every row is in.",
            "1:Some rows were rejected, and the rest are in.",
            "2:The import could not go on."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class ImportCommand implements Callable<Integer> {
    private final Surroundings around;
    private final Terminal terminal;

    @Mixin
    private final SystemOptions system = new SystemOptions();

    @Option(names = "--dry-run", description = "Check the files against the system, and write nothing to it.")
    private boolean isDryRun;

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            description =
                    "The zone of times that name none, such as UTC or Europe/Berlin. Without it they are rejected.")
    private @Nullable ZoneId zone;

    @Option(
            names = "--rejects",
            paramLabel = "FILE",
            description = "Gets the file, line and reason of each rejected row. Default: ${DEFAULT-VALUE}")
    private Path rejects = Path.of("rejected.csv");

    @Option(names = "--encoding", paramLabel = "NAME", description = "The files' encoding. Default: ${DEFAULT-VALUE}")
    private Charset encoding = UTF_8;

    @Option(
            names = "--backslash-escapes",
            description = "Read \\n, \\t, \\\" and \\\\ in CSV as escapes, as MySQL writes them.")
    private boolean hasBackslashEscapes;

    @Parameters(paramLabel = "FOLDER", description = "Holds the files.")
    private Path folder;

    ImportCommand(Surroundings around, Terminal terminal) {
        this.around = around;
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Import job = new Import(
                new Dialect(encoding, hasBackslashEscapes),
                new RowRules(zone, around.clock()),
                isDryRun,
                terminal,
                around.clock());
        boolean isAllIn = job.run(folder, rejects, () -> system.connect(around, terminal));
        return isAllIn ? TransferCommand.DONE : TransferCommand.SOME_REJECTED;
    }
}
