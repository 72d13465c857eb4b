package dev.tideline.transfer.command;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.transfer.report.CannotGoOn;
import dev.tideline.transfer.report.Terminal;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import org.apiguardian.api.API;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The command line of {@code run}. */
@API(status = INTERNAL)
@Command(
        name = "run",
        scope = ScopeType.INHERIT,
        sortOptions = false,
        sortSynopsis = false,
        description = "Moves users, follows and posts into a running Tideline, or out of it.",
        footer = {"", "The server key is read from TIDELINE_SERVER_KEY. See docs/transfer.md."})
public final class TransferCommand {
    static final int DONE = 0;
    static final int SOME_REJECTED = 1;
    static final int COULD_NOT_GO_ON = 2;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this text.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private TransferCommand() {}

    public static void main(String[] arguments) {
        // The JVM's own status for a crash is 1, which would say that the import has ended.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            System.err.println("The command failed: " + failure);
            System.exit(COULD_NOT_GO_ON);
        });
        System.exit(run(Surroundings.ofProcess(), arguments));
    }

    static int run(Surroundings around, String... arguments) {
        Terminal terminal = new Terminal(around.out(), around.err(), around.isScreen(), around.clock());
        CommandLine line = new CommandLine(new TransferCommand());
        line.getCommandSpec()
                .version("Tideline " + TransferCommand.class.getPackage().getImplementationVersion());
        return line.addSubcommand(new ImportCommand(around, terminal))
                .addSubcommand(new ExportCommand(around, terminal))
                .registerConverter(URI.class, Values::url)
                .registerConverter(ZoneId.class, Values::zone)
                .registerConverter(Charset.class, Values::encoding)
                .registerConverter(Duration.class, Values::duration)
                .registerConverter(Path.class, text -> Path.of(Values.intact(text)))
                .setExpandAtFiles(false) // A subject may start with @.
                .setOut(around.out())
                .setErr(around.err())
                .setParameterExceptionHandler((mistake, given) -> {
                    terminal.say(String.valueOf(mistake.getMessage()));
                    terminal.say(
                            "See `" + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help`.");
                    return COULD_NOT_GO_ON;
                })
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (failure instanceof CannotGoOn) {
                        terminal.say("Error: " + failure.getMessage());
                    } else {
                        failure.printStackTrace(around.err());
                    }
                    return COULD_NOT_GO_ON;
                })
                .execute(arguments);
    }
}
