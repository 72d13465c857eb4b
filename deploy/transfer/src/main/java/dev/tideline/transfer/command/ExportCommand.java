package dev.tideline.transfer.command;

import dev.tideline.transfer.exporting.Export;
import dev.tideline.transfer.report.Terminal;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line of {@code export}. */
@Command(
        name = "export",
        description = {"Writes what the system holds as .jsonl files, which an import reads.", ""},
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:The files are complete.", "2:The export could not go on."})
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class ExportCommand implements Callable<Integer> {
    private final Surroundings around;
    private final Terminal terminal;

    @Mixin
    private final SystemOptions system = new SystemOptions();

    @Option(
            names = "--subject",
            paramLabel = "SUBJECT",
            converter = Values.Intact.class,
            description = "Export only what is held about this person.")
    private @Nullable String subject;

    @Option(names = "--replace", description = "Replace an earlier export in the folder, once the new one is whole.")
    private boolean mayReplace;

    @Parameters(paramLabel = "FOLDER", description = "Gets the files. It is made if it is missing.")
    private Path folder;

    ExportCommand(Surroundings around, Terminal terminal) {
        this.around = around;
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        new Export(folder, subject, mayReplace, terminal, around.clock()).run(() -> system.connect(around, terminal));
        return TransferCommand.DONE;
    }
}
