package dev.tideline.system.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The compiled main code of the modules that the root {@code pom.xml} names. */
final class Checkout {
    private static final Pattern MODULE = Pattern.compile("<module>(.+?)</module>");

    private final Path root;
    private final List<String> modules;
    private final JavaClasses classes;

    Checkout(Path root) {
        this.root = root.toAbsolutePath().normalize();
        try {
            modules = MODULE.matcher(Files.readString(root.resolve("pom.xml")))
                    .results()
                    .map(match -> match.group(1))
                    .filter(module -> Files.isDirectory(root.resolve(module).resolve("src/main")))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        classes = new ClassFileImporter()
                .importPaths(modules.stream().map(this::classesOf).toList());
    }

    static Checkout current() {
        return new Checkout(Path.of(".."));
    }

    List<String> modules() {
        return modules;
    }

    /** False for a module that a build with {@code -pl} has left out. */
    boolean isBuilt(String module) {
        return Files.isDirectory(classesOf(module));
    }

    JavaApi apiOf(String module) {
        Path folder = classesOf(module);
        return new JavaApi(
                classes.stream().filter(type -> fileOf(type).startsWith(folder)).toList());
    }

    /** The text that a release of this checkout records. */
    String signatures() {
        assertThat(modules)
                .as("Build every module first: ./mvnw -Dquick package")
                .allMatch(this::isBuilt);
        Map<String, Listing> listings = new TreeMap<>();
        modules.forEach(module -> listings.put(module, apiOf(module).listing()));
        return Listing.print(listings);
    }

    private Path classesOf(String module) {
        return root.resolve(module).resolve("target/classes");
    }

    private static Path fileOf(JavaClass type) {
        return Path.of(type.getSource().orElseThrow().getUri());
    }
}
