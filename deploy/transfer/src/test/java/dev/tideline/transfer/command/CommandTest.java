package dev.tideline.transfer.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.transfer.admin.ServerKey;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs the command in this process against a {@link FakeSystem}. Time passes only when the command pauses. */
abstract class CommandTest {
    static final String TIME = "2025-03-01T10:00:00Z";

    record Result(int status, String out, String err) {
        /** The counts of a file in the summary: added, already there, repeated and rejected. */
        List<String> countsOf(String file) {
            return out.lines()
                    .filter(line -> line.startsWith(file + " "))
                    .flatMap(line -> Stream.of(line.split(" +")).skip(1))
                    .toList();
        }
    }

    final FakeSystem system = new FakeSystem();
    final Map<String, String> environment = new HashMap<>(Map.of(ServerKey.VARIABLE, FakeSystem.KEY));
    final List<Duration> pauses = new CopyOnWriteArrayList<>();

    @TempDir
    @SuppressWarnings("NullAway.Init") // JUnit sets it
    Path folder;

    @AfterEach
    void stopTheSystem() {
        system.close();
    }

    void write(String file, String text) throws IOException {
        Files.writeString(folder.resolve(file), text);
    }

    void writeUsers(String... subjects) throws IOException {
        write(
                "users.csv",
                Stream.of(subjects).map(name -> name + "," + name + "\n").collect(joining("", "subject,handle\n", "")));
    }

    Path rejectsFile() {
        return folder.resolve("rejected.csv");
    }

    /** Each as {@code file:line reason}. */
    List<String> rejects() throws IOException {
        try (CSVParser parser = CSVParser.parse(
                rejectsFile(), UTF_8, CSVFormat.RFC4180.builder().setHeader().get())) {
            return parser.stream()
                    .map(row -> row.get("file") + ":" + row.get("line") + " " + row.get("reason"))
                    .toList();
        }
    }

    Result importFolder(String... options) {
        return importTo(system.url(), options);
    }

    Result importTo(String url, String... options) {
        return run(List.of("import", "--url", url, "--rejects", rejectsFile().toString(), folder.toString()), options);
    }

    Result run(List<String> arguments, String... options) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        InstantSource time = () -> Instant.parse("2026-01-01T00:00:00Z").plus(paused());
        Surroundings around = new Surroundings(
                environment,
                new PrintWriter(out),
                new PrintWriter(err),
                false,
                time.withZone(ZoneOffset.UTC),
                pauses::add);
        int status = TransferCommand.run(
                around, Stream.concat(arguments.stream(), Stream.of(options)).toArray(String[]::new));
        return new Result(status, out.toString(), err.toString());
    }

    Duration paused() {
        return pauses.stream().reduce(Duration.ZERO, Duration::plus);
    }

    static void assertStopped(Result result, String... words) {
        assertThat(result.err()).contains(words).doesNotContain("\tat ", FakeSystem.KEY);
        assertThat(result.status()).isEqualTo(2);
    }
}
