package dev.tideline.local.launcher;

import static java.util.stream.Collectors.joining;

import dev.tideline.local.files.WholeFiles;
import dev.tideline.local.stack.ServiceServer;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** Writes the variables of a service that a developer runs herself, in a form that shells and IDEs read. */
final class VariablesFile {
    private VariablesFile() {}

    /** Returns the file. */
    static Path write(ServiceServer server, Path folder) {
        // The other services inherit these from the launcher.
        Map<String, String> variables = new TreeMap<>(System.getenv());
        variables.keySet().removeIf(name -> !name.startsWith("TIDELINE_"));
        variables.putAll(server.java().environment());
        variables.putAll(ServiceServer.listeningOn(server.port()));
        Path file = folder.resolve(server.name() + ".env");
        WholeFiles.write(
                file,
                variables.entrySet().stream()
                        .map(variable -> variable.getKey() + "=" + quoted(variable.getValue()) + "\n")
                        .collect(joining()));
        return file;
    }

    private static String quoted(String value) {
        return value.matches("[\\w.,:/+=@-]*") ? value : "'" + value.replace("'", "'\\''") + "'";
    }
}
