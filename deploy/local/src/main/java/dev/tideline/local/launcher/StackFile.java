package dev.tideline.local.launcher;

import dev.tideline.local.files.WholeFiles;
import dev.tideline.local.stack.Part;
import dev.tideline.local.stack.Stack;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** {@code stack.json}, which tells scripts that the stack is ready and where its parts are. */
final class StackFile implements AutoCloseable {
    record Contents(URI url, Map<String, Entry> parts) {}

    record Entry(long pid, int port) {}

    private final Path file;
    private final Stack stack;
    private boolean closed;

    /** Removes the file that a killed launcher may have left. */
    StackFile(Path folder, Stack stack) {
        this.file = folder.resolve("stack.json");
        this.stack = stack;
        remove();
    }

    synchronized void write() {
        if (closed) {
            return;
        }
        Map<String, Entry> parts = new LinkedHashMap<>();
        for (Part part : stack.parts()) {
            parts.put(part.name(), new Entry(part.process().pid(), part.server().port()));
        }
        Contents contents = new Contents(stack.wiring().url(), parts);
        WholeFiles.write(
                file, JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(contents) + "\n");
    }

    @Override
    public synchronized void close() {
        closed = true;
        remove();
    }

    private void remove() {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot remove %s (%s).".formatted(file, e), e);
        }
    }
}
