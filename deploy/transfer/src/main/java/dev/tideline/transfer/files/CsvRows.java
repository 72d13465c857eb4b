package dev.tideline.transfer.files;

import static java.util.Objects.requireNonNull;

import dev.tideline.transfer.report.CannotGoOn;
import dev.tideline.transfer.report.Terminal;
import dev.tideline.transfer.report.Words;
import dev.tideline.transfer.rows.Cell;
import dev.tideline.transfer.rows.Column;
import dev.tideline.transfer.rows.RawRow;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** Reads the rows below a {@link CsvHeader}. */
final class CsvRows extends RowReader {
    private static final String ESCAPED_NULL = "\\N";
    private static final Pattern ESCAPE = Pattern.compile("\\\\[nt\\\\]");

    private final Dialect dialect;
    private final CsvHeader header;
    private final List<Optional<Column>> columns;
    private final CSVParser parser;
    private final Iterator<CSVRecord> records;
    private final Set<Column> textsWithNull = new HashSet<>();
    private boolean hasMySqlNulls;
    private boolean hasBackslashes;

    CsvRows(InputFile file, Text text, Dialect dialect, Terminal terminal) {
        super(file, text, terminal);
        this.dialect = dialect;
        header = CsvHeader.find(file, text, dialect, terminal);
        columns = header.columns();
        try {
            parser = CSVParser.parse(text.rest(), header.format());
        } catch (IOException e) {
            throw text.unreadableFrom(text.linesRead() + 1, e);
        }
        records = parser.iterator();
    }

    @Override
    public @Nullable RawRow next() {
        while (true) {
            long line = text.linesRead() + parser.getCurrentLineNumber() + 1;
            if (!hasNext(line)) {
                return null;
            }
            CSVRecord record = records.next();
            if (!isEmptyFrom(0, record) && !repeatsTheHeader(record)) {
                checkNoRowIsSwallowed(record, line);
                return rowOf(record, line);
            }
        }
    }

    /** Files that are joined have it again, perhaps behind a byte-order mark. */
    private boolean repeatsTheHeader(CSVRecord record) {
        return record.size() == columns.size()
                && IntStream.range(0, columns.size())
                        .allMatch(index -> record.get(index) != null
                                && file.table().columnNamed(record.get(index)).equals(columns.get(index)));
    }

    /** Databases write tab-separated files without quotes. There, a text that starts with one would run on into the next rows. */
    private void checkNoRowIsSwallowed(CSVRecord record, long line) {
        if (header.isTabSeparated()
                && !dialect.hasBackslashEscapes()
                && record.stream()
                        .filter(Objects::nonNull)
                        .flatMap(cell -> cell.lines().skip(1))
                        .anyMatch(inside -> inside.contains("\t"))) {
            throw new CannotGoOn(
                    "%s, line %s: a cell starts with a quote, and runs on into what looks like another row."
                                    .formatted(file.name(), line)
                            + " If the file has no quoting, as MySQL and psql write it, add --backslash-escapes."
                            + " If that is one text, save the file with commas.");
        }
    }

    /** Broken quoting ends the import, since a line inside somebody's text could otherwise pass for a row. */
    private boolean hasNext(long line) {
        text.startRow();
        try {
            return records.hasNext();
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CSVException) {
                throw new CannotGoOn(
                        "%s, line %s: a quoted cell of this row is not closed properly.".formatted(file.name(), line)
                                + " A quote inside a cell is written twice. If the file has \\\" instead, as MySQL"
                                + " writes it, add --backslash-escapes.",
                        e);
            }
            throw text.unreadableFrom(line, requireNonNull(e.getCause()));
        }
    }

    private RawRow rowOf(CSVRecord record, long line) {
        Map<Column, Cell> cells = new EnumMap<>(Column.class);
        for (int index = 0; index < Math.min(record.size(), columns.size()); index++) {
            String value = record.get(index);
            Column column = columns.get(index).orElse(null);
            if (column == null) {
                if (header.names().get(index).isEmpty() && value != null && !value.isBlank()) {
                    terminal.warn(
                            "%s has no name for column %s, which is not imported.".formatted(file.name(), index + 1));
                }
            } else if (isNull(value)) {
                noteNull(column, line);
            } else {
                String kept = column.isText() ? value : value.strip();
                hasBackslashes |= column.isText() && ESCAPE.matcher(kept).find();
                if (!kept.isEmpty()) {
                    cells.put(column, new Cell(Cell.Form.UNTYPED, kept));
                }
            }
        }
        if ((hasMySqlNulls || header.isTabSeparated()) && hasBackslashes && !dialect.hasBackslashEscapes()) {
            terminal.warn(file.name()
                    + " looks like a database's output, and has backslashes, which are imported as they are."
                    + " If they are escapes, the file needs --backslash-escapes.");
        }
        return new RawRow(line, cells, flawOf(record, line));
    }

    /** Only in a text could the mark also be what somebody wrote. */
    private void noteNull(Column column, long line) {
        hasMySqlNulls = true;
        if (column.isText() && textsWithNull.add(column)) {
            terminal.warn("%s has NULL or \\N for %s, first on line %s. That is read as no value."
                    .formatted(file.name(), column, line));
        }
    }

    private @Nullable String flawOf(CSVRecord record, long line) {
        String badBytes = text.badBytesIn(String.join(",", record), line);
        if (badBytes != null) {
            return badBytes;
        }
        if (record.size() < columns.size() || !isEmptyFrom(columns.size(), record)) {
            return "The row has %s, but the header has %s. A cell with a separator or a line break in it needs quotes."
                    .formatted(Words.count(record.size(), "cell"), columns.size());
        }
        return file.table().required().stream()
                .filter(column -> isNull(record.get(columns.indexOf(Optional.of(column)))))
                .findFirst()
                .map(column ->
                        column + " is NULL or \\N, which means no value, and is required. The word NULL needs quotes.")
                .orElse(null);
    }

    private static boolean isNull(@Nullable String value) {
        return value == null || value.equals(ESCAPED_NULL);
    }

    private static boolean isEmptyFrom(int start, CSVRecord record) {
        return record.stream().skip(start).allMatch(value -> value != null && value.isBlank());
    }
}
