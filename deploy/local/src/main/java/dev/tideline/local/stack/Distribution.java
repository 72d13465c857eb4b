package dev.tideline.local.stack;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Where the jars are: in an unpacked archive, or in the modules of a checkout.
 *
 * @param folder holds the launcher's own jar
 */
public record Distribution(Path folder) {
    /** The one that this code was loaded from. */
    public static Distribution current() {
        try {
            Path code = Path.of(Distribution.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return new Distribution(code.resolve("..").normalize());
        } catch (URISyntaxException e) {
            throw new IllegalStateException("The launcher cannot tell where its jar is", e);
        }
    }

    /** The top folder of the archive or checkout. */
    public Path home() {
        return isArchive() ? folder : folder.resolve("../../..").normalize();
    }

    public Path jarOf(Service service) {
        Path jars = home().resolve(isArchive() ? "services" : service.module() + "/target");
        return jars.resolve(service.module() + ".jar");
    }

    Path launcherJar() {
        return folder.resolve("local.jar");
    }

    private boolean isArchive() {
        return Files.isDirectory(folder.resolve("services"));
    }
}
