package dev.tideline.local.launcher;

import static java.util.stream.Collectors.toMap;

import dev.tideline.local.stack.DataFolder;
import dev.tideline.local.stack.Distribution;
import dev.tideline.local.stack.Plan;
import dev.tideline.local.stack.PortBlock;
import dev.tideline.local.stack.Service;
import dev.tideline.local.stack.Wiring;
import dev.tideline.servers.kafka.Kafka;
import dev.tideline.servers.process.StartException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The command line of {@code run}. */
@Command(
        name = "run",
        sortOptions = false,
        sortSynopsis = false,
        description = "Runs Tideline with its own PostgreSQL, Kafka, Redis and object store, until Ctrl-C.",
        footer = "The services get this command's FEED_* and TIDELINE_* variables.")
public final class RunCommand implements Callable<Integer> {
    private static final int HIGHEST_PORT = 65_536 - PortBlock.SIZE;
    private static final int MOST_WORKERS = 32;

    private final Distribution distribution = Distribution.current();

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec command;

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "The API's port. The parts use some of the next 99. Default: ${DEFAULT-VALUE}")
    private int port = 8080;

    @Option(names = "--data", paramLabel = "DIR", description = "Keeps the data and logs. Default: ${DEFAULT-VALUE}")
    private Path data = distribution.home().resolve(".tideline");

    @Option(names = "--empty", description = "Do not load the demo community.")
    private boolean empty;

    @Option(names = "--workers", paramLabel = "N", description = "Fan-out workers to run. Default: ${DEFAULT-VALUE}")
    private int workers = 1;

    @Option(
            names = "--without",
            paramLabel = "SERVICE",
            description = "A service to leave out, so that you can run it from an IDE. Implies --empty.")
    private List<Service> without = new ArrayList<>();

    @Option(
            names = "--jvm-options",
            paramLabel = "OPTIONS",
            description =
                    "For the services, the gateway, Kafka and the store. The default starts quickly: ${DEFAULT-VALUE}")
    private String jvmOptions = String.join(" ", Kafka.LIGHT_JVM);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this text.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    public static void main(String[] arguments) {
        CommandLine line = new CommandLine(new RunCommand()).registerConverter(Service.class, Service::named);
        line.getCommandSpec()
                .version("Tideline " + RunCommand.class.getPackage().getImplementationVersion());
        System.exit(line.execute(arguments));
    }

    @Override
    public Integer call() {
        Plan plan = new Plan(
                distribution,
                new PortBlock(within("--port", port, 1, HIGHEST_PORT)),
                within("--workers", workers, 0, MOST_WORKERS),
                settings(),
                jvmOptions.isBlank() ? List.of() : List.of(jvmOptions.strip().split("\\s+")));
        try {
            Launcher launcher = new Launcher(plan, DataFolder.claim(data), new Console(System.out));
            without.stream().distinct().forEach(launcher::leaveOut);
            launcher.run(!empty && without.isEmpty());
            return ExitCode.OK;
        } catch (StartException | UncheckedIOException e) {
            command.commandLine().getErr().println(e.getMessage());
            return ExitCode.SOFTWARE;
        }
    }

    private int within(String option, int value, int least, int most) {
        if (value < least || value > most) {
            throw new ParameterException(
                    command.commandLine(), "%s must be from %d to %d, not %d.".formatted(option, least, most, value));
        }
        return value;
    }

    private static Map<String, String> settings() {
        Map<String, String> settings = System.getenv().entrySet().stream()
                .filter(variable -> variable.getKey().startsWith("FEED_")
                        || variable.getKey().equals(Wiring.OPERATOR_CREDENTIAL))
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, (one, same) -> one, HashMap::new));
        settings.putIfAbsent("FEED_PRIMING", "0s"); // A quick start matters more here than quick first pages.
        return settings;
    }
}
