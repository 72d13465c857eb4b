package dev.tideline.servers.redis;

import dev.tideline.servers.process.Command;
import dev.tideline.servers.process.StartException;
import dev.tideline.servers.programs.ProgramCache;
import dev.tideline.servers.programs.SearchPath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a Redis server that is new enough: on the search path, among earlier downloads, or by a package manager. */
public final class RedisProgram {
    static final String IN_FOLDER = "bin/redis-server";

    private static final int OLDEST_MAJOR_VERSION = 6;
    private static final Pattern VERSION = Pattern.compile("\\bv=(\\d{1,4})\\.");

    private RedisProgram() {}

    /** Tells {@code progress} whenever it turns to a package manager. */
    public static Path find(SearchPath path, ProgramCache cache, Consumer<String> progress) {
        Stream<Path> downloaded = Stream.of(PackageManager.values())
                .map(manager -> cache.root().resolve(manager.folderName()).resolve(IN_FOLDER));
        return Stream.concat(path.find("redis-server", "valkey-server"), downloaded)
                .filter(RedisProgram::isUsable)
                .findFirst()
                .orElseGet(() -> fetch(path, cache, progress));
    }

    private static Path fetch(SearchPath path, ProgramCache cache, Consumer<String> progress) {
        for (PackageManager manager : PackageManager.values()) {
            Optional<Path> tool = manager.toolOn(path);
            if (tool.isEmpty()) {
                continue;
            }
            progress.accept("No Redis %d or later is on PATH. Getting one from %s into %s"
                    .formatted(OLDEST_MAJOR_VERSION, manager.source(), cache.root()));
            try {
                Path program = cache.folder(manager.folderName(), folder -> manager.install(tool.get(), folder))
                        .resolve(IN_FOLDER);
                if (isUsable(program)) {
                    return program;
                }
                progress.accept(program + " is too old or does not run here.");
            } catch (IOException | StartException e) {
                progress.accept("That failed: " + e.getMessage());
            }
        }
        throw new StartException("Redis %d or later is needed. Install it, then try again:%n    %s"
                .formatted(OLDEST_MAJOR_VERSION, lineToType(path)));
    }

    private static boolean isUsable(Path program) {
        try {
            Matcher version =
                    VERSION.matcher(Command.of(program.toString(), "--version").run());
            return version.find() && Integer.parseInt(version.group(1)) >= OLDEST_MAJOR_VERSION;
        } catch (StartException e) {
            return false;
        }
    }

    private static String lineToType(SearchPath path) {
        record Advice(String tool, String line) {}
        return Stream.of(
                        new Advice("apt-get", "sudo apt-get install redis-server"),
                        new Advice("dnf", "sudo dnf install valkey"),
                        new Advice("pacman", "sudo pacman -S valkey"),
                        new Advice("zypper", "sudo zypper install valkey"),
                        new Advice("brew", "brew install redis"))
                .filter(advice -> path.find(advice.tool()).findAny().isPresent())
                .map(Advice::line)
                .findFirst()
                .orElse("conda install -c conda-forge redis-server");
    }
}
