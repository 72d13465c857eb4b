package dev.tideline.servers.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A command line, and the variables that it gets on top of this process's own. */
public record Command(List<String> words, Map<String, String> environment) {
    public Command {
        words = List.copyOf(words);
        environment = Map.copyOf(environment);
    }

    public static Command of(String... words) {
        return new Command(List.of(words), Map.of());
    }

    /** The {@code java} that runs this JVM. */
    public static Command java() {
        return of(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    }

    public Command with(String... arguments) {
        return with(List.of(arguments));
    }

    public Command with(List<String> arguments) {
        return new Command(Stream.concat(words.stream(), arguments.stream()).toList(), environment);
    }

    public Command withEnvironment(Map<String, String> variables) {
        Map<String, String> merged = new HashMap<>(environment);
        merged.putAll(variables);
        return new Command(words, merged);
    }

    /** Runs it to its end and returns what it printed. A failure carries that output in its message. */
    public String run() {
        try {
            Process process = toBuilder().start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            int status = process.onExit().join().exitValue();
            if (status != 0) {
                throw new StartException("`%s` exited with status %d:%n%s".formatted(this, status, output));
            }
            return output;
        } catch (IOException e) {
            throw new StartException("`%s` could not be run: %s".formatted(this, e.getMessage()), e);
        }
    }

    public boolean succeeds() {
        try {
            run();
            return true;
        } catch (StartException e) {
            return false;
        }
    }

    ProcessBuilder toBuilder() {
        ProcessBuilder builder = new ProcessBuilder(words).redirectErrorStream(true);
        builder.environment().putAll(environment);
        return builder;
    }

    /** Leaves the environment out, because secrets travel there. */
    @Override
    public String toString() {
        return String.join(" ", words);
    }
}
