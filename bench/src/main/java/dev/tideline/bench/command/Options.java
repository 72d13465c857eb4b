package dev.tideline.bench.command;

import static java.util.Objects.requireNonNullElse;

import dev.tideline.bench.BenchException;
import dev.tideline.bench.cpu.Pace;
import dev.tideline.bench.data.Dataset;
import dev.tideline.bench.data.EdgeList;
import dev.tideline.bench.data.GeneratedGraph;
import dev.tideline.bench.scenarios.Scenario;
import dev.tideline.bench.scenarios.Timing;
import dev.tideline.local.stack.Distribution;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.convert.DurationStyle;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options, and what follows from them. */
@SuppressWarnings("FieldCanBeFinal") // picocli sets them
final class Options {
    private static final double QUICK_SCALE = 0.25;
    private static final double LARGEST_SCALE = 100;
    private static final Duration SHORTEST_SOAK = Duration.ofSeconds(30);
    private static final Set<Scenario> QUICK = EnumSet.of(
            Scenario.PAGE, Scenario.MEMORY, Scenario.VISIBLE, Scenario.MIXED, Scenario.DELIVERIES, Scenario.EMPTIED);

    /** Reads durations as the services' settings have them. */
    static final class SimpleDuration implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            try {
                return DurationStyle.SIMPLE.parse(text, ChronoUnit.SECONDS);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException("'%s' is not a duration such as 90s or 20m".formatted(text));
            }
        }
    }

    @Option(names = "--quick", description = "Less data, shorter windows, and only the scenarios that have a target.")
    private boolean quick;

    @Option(names = "--only", split = ",", paramLabel = "NAME", description = "Of: ${COMPLETION-CANDIDATES}.")
    private List<Scenario> only = new ArrayList<>();

    @Option(names = "--scale", paramLabel = "N", description = "1 is 20,000 users and a million posts. From 0.1.")
    private @Nullable Double scale;

    @Option(names = "--graph", paramLabel = "FILE", description = "An edge list, in place of the generated graph.")
    private @Nullable Path graph;

    @Option(names = "--seed", paramLabel = "N", description = "Of the generated data.")
    private long seed = 1;

    @Option(names = "--data", paramLabel = "DIR", description = "Keeps the loaded data. Default: under bench/data.")
    private @Nullable Path data;

    @Option(names = "--out", paramLabel = "DIR", description = "For the results. Default: results in the data folder.")
    private @Nullable Path out;

    @Option(names = "--compare", paramLabel = "FILE", description = "The results.json of an earlier run.")
    private @Nullable Path compare;

    @Option(
            names = "--beside",
            paramLabel = "JAR",
            description = "Another build's feed-service, to compare pages with.")
    private @Nullable Path beside;

    @Option(names = "--jfr", paramLabel = "DIR", description = "Record the services while they are measured.")
    private @Nullable Path jfr;

    @SuppressWarnings("UnusedVariable") // bench/run takes it, and starts this program on that JDK.
    @Option(names = "--java", paramLabel = "HOME", description = "The JDK to run everything on.")
    private @Nullable Path java;

    /** The default is what a service gets from the Helm chart's container of 1 GiB. */
    @Option(names = "--jvm-options", paramLabel = "OPTIONS", description = "In place of: ${DEFAULT-VALUE}")
    private String jvmOptions = "-Xms600m -Xmx600m -XX:+UseSerialGC -XX:MetaspaceSize=256m";

    @Option(names = "--setting", paramLabel = "K=V", description = "A variable for the services.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @Option(
            names = "--warm-up",
            paramLabel = "SECONDS",
            description = "The longest warm-up of the services. Default: 120.")
    private @Nullable Integer warmUp;

    @Option(names = "--window", paramLabel = "SECONDS", description = "Of one repeat. Default: 3.")
    private @Nullable Integer window;

    @Option(names = "--repeats", paramLabel = "N", description = "Default: 3.")
    private @Nullable Integer repeats;

    @Option(names = "--utilisation", paramLabel = "PERCENT", description = "At which costs are measured. Default: 90.")
    private int utilisation = 90;

    @Option(
            names = {"--rate", "--read-rate"},
            paramLabel = "N",
            description = "The highest read rate, to spare overload, soak, emptied, restart and neighbours the search.")
    private @Nullable Integer readRate;

    @Option(
            names = "--soak",
            paramLabel = "DURATION",
            converter = SimpleDuration.class,
            description = "Of the soak, which runs only if --only names it. Default: 20m.")
    private Duration soak = Duration.ofMinutes(20);

    void validate() {
        require(scale == null || graph == null, "Give --scale or --graph, not both.");
        require(
                scale == null || (users() >= GeneratedGraph.FEWEST_USERS && scale <= LARGEST_SCALE),
                "--scale must be from 0.1 to 100.");
        require(beside == null || Files.isRegularFile(beside), "--beside must name the jar of a feed-service.");
        require(beside == null || scenarios().contains(Scenario.PAGE), "--beside needs the scenario page.");
        require(!keepsDefaultLimits() || scenarios().size() == 1, "The scenario neighbours must run alone.");
        require(warmUp == null || warmUp >= 0, "--warm-up must not be negative.");
        require(window == null || window > 0, "--window must be at least 1.");
        require(repeats == null || repeats > 0, "--repeats must be at least 1.");
        require(readRate == null || readRate > 0, "--rate must be at least 1.");
        require(soak.compareTo(SHORTEST_SOAK) >= 0, "--soak must be at least 30s.");
        require(utilisation >= 10 && utilisation <= 95, "--utilisation must be from 10 to 95.");
    }

    Set<Scenario> scenarios() {
        if (!only.isEmpty()) {
            return EnumSet.copyOf(only);
        }
        return quick ? QUICK : EnumSet.complementOf(EnumSet.of(Scenario.SOAK, Scenario.LIVE, Scenario.NEIGHBOURS));
    }

    Dataset dataset() {
        return graph == null
                ? Dataset.of("generated", GeneratedGraph.of(users(), seed), seed)
                : Dataset.of(String.valueOf(graph.getFileName()), EdgeList.read(graph), seed);
    }

    Path dataFolder(Dataset set) {
        String name = "%s-%d-%s".formatted(set.name(), set.graph().size(), set.fingerprint());
        return requireNonNullElse(
                data, Distribution.current().home().resolve("bench/data").resolve(name));
    }

    Path resultsFolder(Dataset set) {
        return requireNonNullElse(out, dataFolder(set).resolve("results"));
    }

    Optional<Path> compare() {
        return Optional.ofNullable(compare);
    }

    Optional<Path> beside() {
        return Optional.ofNullable(beside);
    }

    Optional<Path> jfr() {
        return Optional.ofNullable(jfr);
    }

    /** The compilers' threads must stay, or their time could not be told from the rest. */
    List<String> jvmOptions() {
        List<String> options = new ArrayList<>(List.of("-XX:-UseDynamicNumberOfCompilerThreads"));
        if (!jvmOptions.isBlank()) {
            options.addAll(List.of(jvmOptions.strip().split("\\s+", -1)));
        }
        if (jfr != null) {
            options.addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints"));
        }
        return options;
    }

    /** Requests are still counted against the rate limits, and posts as bursts. Both limits are only out of reach. */
    Map<String, String> settings(Dataset set) {
        Map<String, String> all = new TreeMap<>();
        all.put("FEED_PULL_THRESHOLD", Integer.toString(set.cast().threshold()));
        if (!keepsDefaultLimits()) {
            all.put("FEED_BURST_DELAY", "1ms");
            all.put("FEED_RATE_LIMITS_READS", "1000000");
            all.put("FEED_RATE_LIMITS_WRITES", "1000000");
        }
        all.putAll(settings);
        return all;
    }

    Timing timing() {
        Duration longest = Duration.ofSeconds(requireNonNullElse(warmUp, quick ? 24 : 120));
        Pace pace = new Pace(
                utilisation / 100.0,
                longest,
                longest.dividedBy(quick ? 4 : 2),
                longest.dividedBy(quick ? 12 : 8),
                window == null ? Duration.ofMillis(quick ? 1_500 : 3_000) : Duration.ofSeconds(window),
                requireNonNullElse(repeats, quick ? 2 : 3));
        return new Timing(
                pace,
                Duration.ofSeconds(quick ? 2 : 4),
                Duration.ofSeconds(quick ? 5 : 15),
                soak,
                readRate == null ? OptionalInt.empty() : OptionalInt.of(readRate));
    }

    private boolean keepsDefaultLimits() {
        return scenarios().contains(Scenario.NEIGHBOURS);
    }

    private int users() {
        return (int) Math.round(GeneratedGraph.USERS_AT_SCALE_1 * requireNonNullElse(scale, quick ? QUICK_SCALE : 1.0));
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new BenchException(otherwise);
        }
    }
}
