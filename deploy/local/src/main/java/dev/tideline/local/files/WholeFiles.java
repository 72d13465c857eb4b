package dev.tideline.local.files;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.function.Supplier;

/** Text files that appear whole or not at all, and that only their owner can read. */
public final class WholeFiles {
    private WholeFiles() {}

    public static void write(Path file, String text) {
        try {
            Path folder = Files.createDirectories(file.toAbsolutePath().getParent());
            Path draft = Files.writeString(Files.createTempFile(folder, ".", ".draft"), text);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write %s (%s).".formatted(file, e), e);
        }
    }

    /** The file's text, which is made and stored the first time. */
    public static String readOrCreate(Path file, Supplier<String> text) {
        if (!Files.exists(file)) {
            write(file, text.get());
        }
        try {
            return Files.readString(file).strip();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read %s (%s).".formatted(file, e), e);
        }
    }
}
