package dev.tideline.servers.programs;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The folders in which programs are looked up. */
public record SearchPath(List<Path> folders) {
    public static SearchPath ofEnvironment() {
        String path = Objects.requireNonNullElse(System.getenv("PATH"), "");
        return new SearchPath(
                Stream.of(path.split(File.pathSeparator)).map(Path::of).toList());
    }

    /** Every program with one of these names, those with the first name first. */
    public Stream<Path> find(String... names) {
        return Stream.of(names)
                .flatMap(name ->
                        folders.stream().map(folder -> folder.resolve(name).toAbsolutePath()))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file));
    }
}
