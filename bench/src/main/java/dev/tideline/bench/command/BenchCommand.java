package dev.tideline.bench.command;

import dev.tideline.bench.BenchException;
import dev.tideline.bench.Progress;
import dev.tideline.bench.cpu.Recordings;
import dev.tideline.bench.cpu.Usage;
import dev.tideline.bench.data.Dataset;
import dev.tideline.bench.loading.BulkLoad;
import dev.tideline.bench.loading.DataDirectory;
import dev.tideline.bench.loading.Tokens;
import dev.tideline.bench.report.Chart;
import dev.tideline.bench.report.Results;
import dev.tideline.bench.report.Tables;
import dev.tideline.bench.scenarios.Programme;
import dev.tideline.bench.scenarios.Stage;
import dev.tideline.bench.stack.BenchStack;
import dev.tideline.local.stack.Service;
import dev.tideline.servers.process.StartException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.slf4j.Logger;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** One run: start a stack, load the data unless it is there, run the scenarios, and report. */
@Command(
        name = "bench/run",
        description = "Measures Tideline beside the alternatives.",
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 120)
public final class BenchCommand implements Callable<Integer> {
    @Mixin
    private final Options options = new Options();

    @SuppressWarnings("UnusedVariable") // picocli acts on it
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this.")
    private boolean help;

    public static void main(String[] arguments) {
        Locale.setDefault(Locale.ROOT);
        LoggingSystem.get(BenchCommand.class.getClassLoader()).setLogLevel(Logger.ROOT_LOGGER_NAME, LogLevel.ERROR);
        System.exit(new CommandLine(new BenchCommand())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    /** A missed target is a result. Only an error, a wrong page or endless growth is a failure. */
    @Override
    public Integer call() {
        try {
            return run().failures().isEmpty() ? 0 : 1;
        } catch (BenchException | StartException e) {
            System.err.println(e.getMessage());
        } catch (IOException | UncheckedIOException e) {
            System.err.println("Cannot write the results (" + e + ").");
        }
        return 1;
    }

    private Results run() throws IOException {
        options.validate();
        if (!Usage.isAvailable()) {
            throw new BenchException("The benchmark reads CPU time from /proc, and so needs Linux.");
        }
        Optional<Results> earlier = options.compare().map(Results::read);
        Dataset data = options.dataset();
        data.description().forEach(Progress::say);
        Results results = new Results(data.graph().size(), setup(data));
        try (DataDirectory directory = DataDirectory.claim(options.dataFolder(data), data);
                BenchStack stack = new BenchStack(directory, options.settings(data), options.jvmOptions())) {
            Path out = Files.createDirectories(options.resultsFolder(data));
            if (options.jfr().isPresent()) {
                Files.createDirectories(options.jfr().get());
            }
            Progress.say("Starting a stack in " + directory.folder().root());
            stack.start();
            if (!directory.isLoaded()) {
                BulkLoad.into(stack.databaseOf(Service.FOLLOW_SERVICE), stack.databaseOf(Service.POST_SERVICE), data);
                directory.markLoaded();
            }
            try {
                Tokens tokens = new Tokens(directory.folder(), Clock.systemUTC());
                measure(stack, data, tokens, results, () -> save(results, earlier, out));
            } catch (RuntimeException e) {
                results.failures().add(Programme.explain(e));
            }
            earlier.ifPresent(results::compareWith);
            System.out.println(Tables.of(results, earlier));
            save(results, earlier, out);
            Progress.say("The results are in %s, and the logs in %s"
                    .formatted(out, directory.folder().logs()));
        }
        return results;
    }

    private void measure(BenchStack stack, Dataset data, Tokens tokens, Results results, Runnable save) {
        Recordings recordings = new Recordings(options.jfr(), stack::applications);
        recordings.prepare(BenchStack.PRODUCT);
        try (Stage stage = new Stage(stack, data, tokens, options.timing(), recordings, results, options.beside())) {
            Programme.run(stage, options.scenarios(), save);
        }
    }

    private List<String> setup(Dataset data) {
        List<String> lines = new ArrayList<>(data.description());
        lines.add("%d cores, JDK %s, %s"
                .formatted(Usage.CORES, Runtime.version(), String.join(" ", options.jvmOptions())));
        lines.add("Settings: " + options.settings(data));
        options.beside().ifPresent(jar -> lines.add("The other build: " + jar));
        return lines;
    }

    private static void save(Results results, Optional<Results> earlier, Path out) {
        try {
            Files.writeString(out.resolve("results.md"), Tables.of(results, earlier) + "\n");
            Files.writeString(out.resolve("results.json"), results.toJson());
            Files.deleteIfExists(out.resolve("latency.svg"));
            if (!results.ladder().isEmpty()) {
                Files.writeString(out.resolve("latency.svg"), Chart.of(results.ladder()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
