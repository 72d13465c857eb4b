package dev.tideline.local.stack;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tideline.local.files.WholeFiles;
import dev.tideline.servers.process.StartException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;

/** All that a stack keeps. One stack holds it at a time, by a lock that the kernel frees however the holder ends. */
public final class DataFolder implements AutoCloseable {
    private static final int SECRET_BYTES = 24;

    private final Path root;
    private final FileChannel lock;

    private DataFolder(Path root, FileChannel lock) {
        this.root = root;
        this.lock = lock;
    }

    public static DataFolder claim(Path folder) {
        Path root = folder.toAbsolutePath().normalize();
        try {
            if (!Files.isDirectory(root)) {
                Files.createDirectories(root);
            }
            FileChannel lock = FileChannel.open(root.resolve("lock"), CREATE, WRITE);
            if (lock.tryLock() == null) {
                lock.close();
                throw new StartException(
                        "Another stack is using %s. Stop it, or choose another folder with --data.".formatted(root));
            }
            return new DataFolder(root, lock);
        } catch (IOException e) {
            throw new StartException(
                    "Cannot keep data in %s (%s). Choose another folder with --data.".formatted(root, e), e);
        }
    }

    public Path root() {
        return root;
    }

    public Path folderOf(String part) {
        return root.resolve(part);
    }

    public Path logs() {
        return root.resolve("logs");
    }

    /** Random, and the same in every later run. */
    String secret(String name) {
        return WholeFiles.readOrCreate(root.resolve("secrets").resolve(name), () -> {
            byte[] secret = new byte[SECRET_BYTES];
            new SecureRandom().nextBytes(secret);
            return HexFormat.of().formatHex(secret);
        });
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
