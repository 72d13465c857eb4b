package dev.tideline.system.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.awaitility.Awaitility.await;

import dev.tideline.servers.process.Command;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** One run of a command that is given a data folder, seen from the terminal. */
record Run(Process process, Path outputFile, Path data) {
    static final Duration PATIENCE = Duration.ofMinutes(3);

    record StackFile(URI url, Map<String, Part> parts) {
        Part part(String name) {
            return requireNonNull(parts.get(name), name);
        }
    }

    record Part(long pid, int port) {}

    static Run start(Command command, Path data) throws IOException {
        Path outputFile = Files.createTempFile(data.getParent(), "run", ".log");
        ProcessBuilder builder = new ProcessBuilder(
                        command.with("--data", data.toString()).words())
                .redirectErrorStream(true)
                .redirectOutput(outputFile.toFile());
        builder.environment().putAll(command.environment());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return new Run(builder.start(), outputFile, data);
    }

    Run awaitOutput(String text) throws IOException {
        await().atMost(PATIENCE).until(() -> !process.isAlive() || output().contains(text));
        if (!process.isAlive()) {
            throw new AssertionError("It did not start:\n" + output());
        }
        return this;
    }

    int awaitExit() {
        await().atMost(PATIENCE).until(() -> !process.isAlive());
        return process.exitValue();
    }

    String output() throws IOException {
        return new String(Files.readAllBytes(outputFile), UTF_8);
    }

    String secret(String name) {
        try {
            return Files.readString(data.resolve("secrets").resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Path stackFilePath() {
        return data.resolve("stack.json");
    }

    StackFile stackFile() {
        return JsonMapper.shared().readValue(stackFilePath(), StackFile.class);
    }

    Http gateway() {
        return Http.to(stackFile().url().getPort());
    }
}
