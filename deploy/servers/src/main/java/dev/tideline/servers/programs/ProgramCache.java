package dev.tideline.servers.programs;

import dev.tideline.servers.process.StartException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.apache.commons.io.file.PathUtils;

/** Programs that are unpacked or fetched once, and then shared by all of a user's stacks and test runs. */
public record ProgramCache(Path root) {
    /** Fills an empty folder. */
    public interface Installer {
        void installInto(Path folder) throws IOException;
    }

    /** {@code ~/.cache/tideline}, or a folder among the temporary files for a user who has no home to write to. */
    public static ProgramCache ofUser() {
        String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
        Path usual = Path.of(System.getenv().getOrDefault("XDG_CACHE_HOME", home + "/.cache"), "tideline");
        try {
            return new ProgramCache(
                    Files.isWritable(Files.createDirectories(usual)) ? usual.toAbsolutePath() : spare());
        } catch (IOException e) {
            return new ProgramCache(spare());
        }
    }

    /** The folder of that name, installed first if need be. It appears whole or not at all, whoever else tries. */
    public Path folder(String name, Installer installer) throws IOException {
        Path folder = root.resolve(name);
        if (!Files.isDirectory(folder)) {
            Path draft = Files.createTempDirectory(Files.createDirectories(root), name + ".draft");
            try {
                installer.installInto(draft);
                publish(draft, folder);
            } finally {
                if (Files.exists(draft)) {
                    PathUtils.deleteDirectory(draft);
                }
            }
        }
        return folder;
    }

    private static void publish(Path draft, Path folder) throws IOException {
        try {
            Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            boolean anotherWasFaster = Files.isDirectory(folder);
            if (!anotherWasFaster) {
                throw e;
            }
        }
    }

    /** Anybody could have put programs there, so it is used only if it belongs to this user. */
    private static Path spare() {
        int user = CurrentUser.id();
        Path folder = Path.of(System.getProperty("java.io.tmpdir"), "tideline-cache-" + user);
        try {
            Files.createDirectories(folder);
            if ((int) Files.getAttribute(folder, "unix:uid", LinkOption.NOFOLLOW_LINKS) != user) {
                throw new IOException("it belongs to another user");
            }
            return folder;
        } catch (IOException e) {
            throw new StartException(
                    "Cannot keep programs in %s (%s). Set XDG_CACHE_HOME to a folder of yours.".formatted(folder, e),
                    e);
        }
    }
}
