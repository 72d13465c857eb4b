package dev.tideline.transfer.files;

import dev.tideline.transfer.report.CannotGoOn;
import dev.tideline.transfer.report.Words;
import dev.tideline.transfer.rows.Surrogates;
import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file's characters. Bytes that are not of its encoding become an unpaired surrogate, which good bytes never do, so
 * that the row which has them can be rejected and the rest read.
 */
final class Text implements AutoCloseable {
    /** Keeps a quote that is never closed, or a file without line ends, from filling the memory. */
    private static final int LONGEST_ROW = 4_000_000;

    private static final String BAD_BYTES = String.valueOf(Character.MAX_LOW_SURROGATE);
    private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");
    private static final char BYTE_ORDER_MARK = 0xFEFF;

    private final InputFile file;
    private final Charset encoding;
    private final FileChannel channel;
    private final BufferedReader reader;
    private long linesRead;
    private long rowLength;

    private Text(InputFile file, Charset encoding, FileChannel channel) throws IOException {
        this.file = file;
        this.encoding = encoding;
        this.channel = channel;
        InputStream bytes = Channels.newInputStream(channel);
        CharsetDecoder decoder = encoding.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(BAD_BYTES);
        reader = new BufferedReader(
                new Bounded(new InputStreamReader(file.isGzipped() ? new GZIPInputStream(bytes) : bytes, decoder)));
    }

    static Text open(InputFile file, Charset encoding) {
        try {
            FileChannel channel = FileChannel.open(file.path());
            try {
                return new Text(file, encoding, channel);
            } catch (IOException e) {
                channel.close();
                throw e;
            }
        } catch (IOException e) {
            throw CannotGoOn.failedTo("read " + file.name(), e);
        }
    }

    /** Null at the end. */
    @Nullable
    String nextLine() {
        startRow();
        String line;
        try {
            line = reader.readLine();
        } catch (IOException e) {
            throw unreadableFrom(linesRead + 1, e);
        }
        if (line == null) {
            return null;
        }
        linesRead++;
        if (linesRead == 1 && line.indexOf('\0') >= 0) {
            throw new CannotGoOn("%s, line 1, is not %s text. If the file is in another encoding, name that,"
                            .formatted(file.name(), encoding)
                    + " such as --encoding UTF-16. If it is gzipped, its name must end in .gz.");
        }
        return !line.isEmpty() && line.charAt(0) == BYTE_ORDER_MARK ? line.substring(1) : line;
    }

    /** How many lines {@link #nextLine} has given. */
    long linesRead() {
        return linesRead;
    }

    /** All that follows those lines. Whoever reads it calls {@link #startRow} before each row. */
    Reader rest() {
        return reader;
    }

    void startRow() {
        rowLength = 0;
    }

    /** Names the line of the first bad bytes in a row that starts at {@code line}. Null if it has none. */
    @Nullable
    String badBytesIn(String row, long line) {
        int index = Surrogates.firstUnpairedIn(row);
        if (index < 0) {
            return null;
        }
        long breaks = LINE_END.matcher(row).region(0, index).results().count();
        return "Line %s has bytes that are not %s. Save the file as UTF-8.".formatted(line + breaks, encoding)
                + " Or, if all the files have the same encoding, name it, such as --encoding windows-1252.";
    }

    CannotGoOn unreadableFrom(long line, IOException cause) {
        return CannotGoOn.failedTo("read %s from line %s on".formatted(file.name(), line), cause);
    }

    double share() {
        try {
            return Math.min(1, (double) channel.position() / Math.max(1, channel.size()));
        } catch (IOException e) {
            throw CannotGoOn.failedTo("read " + file.name(), e);
        }
    }

    @Override
    public void close() {
        try {
            reader.close();
        } catch (IOException e) {
            throw CannotGoOn.failedTo("close " + file.name(), e);
        }
    }

    private final class Bounded extends FilterReader {
        Bounded(Reader characters) {
            super(characters);
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            int count = super.read(buffer, offset, length);
            rowLength += count;
            if (rowLength > LONGEST_ROW) {
                throw new IOException("the row there has not ended after " + Words.count(LONGEST_ROW, "character")
                        + ". A closing quote or the line ends may be missing");
            }
            return count;
        }
    }
}
