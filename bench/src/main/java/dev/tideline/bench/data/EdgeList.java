package dev.tideline.bench.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tideline.bench.BenchException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.GZIPInputStream;

/**
 * Reads a graph in SNAP's form, plain or gzipped: on each line a follower and a followee, as whole numbers. Comments,
 * further columns, self-loops and repeats are left out. Users are numbered in the order of their numbers in the file.
 */
public final class EdgeList {
    private static final Pattern EDGE = Pattern.compile("(\\d{1,19})[\\s,]+(\\d{1,19})(?:[\\s,].*)?");
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

    private EdgeList() {}

    public static Graph read(Path file) {
        try (InputStream bytes = new BufferedInputStream(Files.newInputStream(file));
                var lines = new LineNumberReader(new InputStreamReader(unzipped(bytes), ISO_8859_1))) {
            long[] ends = ends(lines, file);
            if (ends.length == 0) {
                throw new BenchException(file + " has no edge between two different nodes.");
            }
            return graphOf(ends);
        } catch (NoSuchFileException e) {
            throw new BenchException("There is no file " + file + ".", e);
        } catch (IOException e) {
            throw new BenchException("Cannot read %s (%s).".formatted(file, e), e);
        }
    }

    private static InputStream unzipped(InputStream bytes) throws IOException {
        bytes.mark(2);
        boolean isZipped = (bytes.read() | bytes.read() << 8) == GZIPInputStream.GZIP_MAGIC;
        bytes.reset();
        return isZipped ? new GZIPInputStream(bytes) : bytes;
    }

    /** Follower, followee, follower, followee and so on. */
    private static long[] ends(LineNumberReader lines, Path file) throws IOException {
        LongStream.Builder ends = LongStream.builder();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            String content = line.replace(BYTE_ORDER_MARK, "").strip();
            if (content.isEmpty() || content.startsWith("#") || content.startsWith("%")) {
                continue;
            }
            Matcher edge = EDGE.matcher(content);
            if (!edge.matches()) {
                throw new BenchException("Line %d of %s is not an edge: expected two whole numbers, as in \"12 345\"."
                        .formatted(lines.getLineNumber(), file));
            }
            long follower = Long.parseUnsignedLong(edge.group(1));
            long followee = Long.parseUnsignedLong(edge.group(2));
            if (follower != followee) {
                ends.add(follower).add(followee);
            }
        }
        return ends.build().toArray();
    }

    private static Graph graphOf(long[] ends) {
        long[] nodes = Arrays.stream(ends).distinct().sorted().toArray();
        IntStream.Builder[] followees =
                Arrays.stream(nodes).mapToObj(node -> IntStream.builder()).toArray(IntStream.Builder[]::new);
        for (int i = 0; i < ends.length; i += 2) {
            followees[Arrays.binarySearch(nodes, ends[i])].add(Arrays.binarySearch(nodes, ends[i + 1]));
        }
        return new Graph(Arrays.stream(followees)
                .map(list -> list.build().distinct().sorted().toArray())
                .toArray(int[][]::new));
    }
}
