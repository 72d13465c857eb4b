package dev.tideline.bench.cpu;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The {@code stat} file of a Linux process or thread.
 *
 * @param own seconds of user and system time
 * @param exitedChildren the same of all the children that it has waited for
 */
record Stat(long id, String name, long parent, double own, double exitedChildren) {
    private static final double TICKS_A_SECOND = 100;

    /** Of all the processes in {@code /proc}, or all the threads in a {@code task} folder. */
    static List<Stat> allIn(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> entry.getFileName().toString().matches("\\d+"))
                    .flatMap(entry -> read(entry).stream())
                    .toList();
        } catch (IOException e) {
            return List.of(); // The process has ended.
        }
    }

    /** The name may hold spaces and brackets. The fields after it are numbered from 3 in proc(5). */
    static Stat parse(String line) {
        int open = line.indexOf('(');
        int close = line.lastIndexOf(')');
        String[] fields = line.substring(close + 2).split(" ", -1);
        return new Stat(
                Long.parseLong(line.substring(0, open - 1)),
                line.substring(open + 1, close),
                Long.parseLong(fields[4 - 3]),
                (Long.parseLong(fields[14 - 3]) + Long.parseLong(fields[15 - 3])) / TICKS_A_SECOND,
                (Long.parseLong(fields[16 - 3]) + Long.parseLong(fields[17 - 3])) / TICKS_A_SECOND);
    }

    boolean isJitCompiler() {
        return name.startsWith("C1 Compiler") || name.startsWith("C2 Compiler");
    }

    private static Optional<Stat> read(Path entry) {
        try {
            return Optional.of(parse(Files.readString(entry.resolve("stat"), ISO_8859_1)));
        } catch (IOException e) {
            return Optional.empty(); // It has just ended, and its time has gone to its parent.
        }
    }
}
