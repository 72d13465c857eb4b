package dev.tideline.transfer.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tideline.transfer.admin.Pause;
import java.io.PrintWriter;
import java.time.Clock;
import java.util.Map;

/** All that a run takes from its process, apart from the arguments. */
record Surroundings(
        Map<String, String> environment, PrintWriter out, PrintWriter err, boolean isScreen, Clock clock, Pause pause) {
    static Surroundings ofProcess() {
        return new Surroundings(
                System.getenv(),
                new PrintWriter(System.out, true, UTF_8),
                new PrintWriter(System.err, true, UTF_8),
                Boolean.getBoolean("tideline.terminal"),
                Clock.systemUTC(),
                Pause::sleep);
    }
}
