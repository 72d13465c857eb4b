package dev.tideline.servers.quickstart;

import dev.tideline.servers.programs.ProgramCache;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.apache.commons.io.file.PathUtils;

/** A service's jar, unpacked. The JVM can archive classes only from plain jars, and not from the jars within one. */
record BootJar(List<Path> classPath, String mainClass) {

    private static final String CLASSES = "BOOT-INF/classes/";
    private static final String BUILD_INFO = "META-INF/build-info.properties";
    private static final String LIBRARIES = "BOOT-INF/lib/";
    private static final String OWN_LIBRARY = LIBRARIES + "common-";

    /**
     * Empty for any other kind of jar. Other projects' libraries go into the cache and come first on the class path, so
     * they stay the same when Tideline is built again.
     *
     * @param own the folder for Tideline's own code, which is emptied first
     */
    static Optional<BootJar> unpack(Path file, ProgramCache cache, Path own) throws IOException {
        try (JarFile jar = new JarFile(file.toFile())) {
            String mainClass = jar.getManifest().getMainAttributes().getValue("Start-Class");
            if (mainClass == null) {
                return Optional.empty();
            }
            List<Path> classPath = new ArrayList<>(unpackLibraries(jar, cache));
            classPath.addAll(unpackOwnCode(jar, own));
            return Optional.of(new BootJar(classPath, mainClass));
        }
    }

    private static List<Path> unpackLibraries(JarFile jar, ProgramCache cache) throws IOException {
        List<JarEntry> libraries = filesUnder(LIBRARIES, jar).stream()
                .filter(entry -> !entry.getName().startsWith(OWN_LIBRARY))
                .toList();
        List<String> versions = libraries.stream()
                .map(entry -> entry.getName() + entry.getCrc())
                .toList();
        Path folder =
                cache.folder("libraries-%08x".formatted(versions.hashCode()), draft -> copy(jar, libraries, draft));
        return placesOf(libraries, folder);
    }

    private static List<Path> unpackOwnCode(JarFile jar, Path folder) throws IOException {
        if (Files.exists(folder)) {
            PathUtils.deleteDirectory(folder);
        }
        List<JarEntry> libraries = filesUnder(OWN_LIBRARY, jar);
        copy(jar, filesUnder(CLASSES, jar), folder);
        copy(jar, filesUnder(BUILD_INFO, jar), folder.resolve(CLASSES));
        copy(jar, libraries, folder);
        List<Path> classPath = new ArrayList<>(List.of(folder.resolve(CLASSES)));
        classPath.addAll(placesOf(libraries, folder));
        return classPath;
    }

    private static List<JarEntry> filesUnder(String prefix, JarFile jar) {
        return jar.stream()
                .filter(entry -> !entry.isDirectory() && entry.getName().startsWith(prefix))
                .toList();
    }

    private static List<Path> placesOf(List<JarEntry> entries, Path folder) {
        return entries.stream().map(entry -> folder.resolve(entry.getName())).toList();
    }

    private static void copy(JarFile jar, List<JarEntry> entries, Path folder) throws IOException {
        for (JarEntry entry : entries) {
            Path target = folder.resolve(entry.getName());
            PathUtils.createParentDirectories(target);
            try (InputStream content = jar.getInputStream(entry)) {
                Files.copy(content, target);
            }
        }
    }
}
