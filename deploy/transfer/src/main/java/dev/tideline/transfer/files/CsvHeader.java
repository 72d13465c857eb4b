package dev.tideline.transfer.files;

import static java.util.stream.Collectors.joining;

import dev.tideline.transfer.report.CannotGoOn;
import dev.tideline.transfer.report.Terminal;
import dev.tideline.transfer.rows.Column;
import dev.tideline.transfer.rows.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;

/**
 * The line that names a CSV file's columns. It also shows how the file is written.
 *
 * @param names without the spaces around them, and empty for a column that has none
 */
record CsvHeader(Table table, List<String> names, CSVFormat format) {
    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    private static final int MOST_LINES_ABOVE = 30;

    /** Reads up to the first line that has all the required columns, with any of the separators. */
    static CsvHeader find(InputFile file, Text text, Dialect dialect, Terminal terminal) {
        CsvHeader closest = null;
        boolean hasTitle = false;
        for (String line = text.nextLine();
                line != null && text.linesRead() <= MOST_LINES_ABOVE + 1;
                line = text.nextLine()) {
            for (char separator : SEPARATORS) {
                CsvHeader candidate = read(file.table(), line, separator, dialect);
                if (candidate.missing().isEmpty()) {
                    if (hasTitle) {
                        terminal.warn("%s has its header on line %s. What is above it is not imported."
                                .formatted(file.name(), text.linesRead()));
                    }
                    return candidate.checked(file, terminal);
                }
                if (closest == null
                        || candidate.missing().size() < closest.missing().size()) {
                    closest = candidate;
                }
            }
            hasTitle |= !line.startsWith("sep=") && line.chars().anyMatch(Character::isLetterOrDigit);
        }
        if (closest == null) {
            throw new CannotGoOn(file.name() + " is empty: it does not even have a header.");
        }
        throw new CannotGoOn("%s needs a header, on one line, that names the columns %s. It lacks %s."
                .formatted(file.name(), listed(file.table().required()), listed(closest.missing())));
    }

    /** What is in each position. */
    List<Optional<Column>> columns() {
        return names.stream().map(table::columnNamed).toList();
    }

    boolean isTabSeparated() {
        return format.getDelimiterString().equals("\t");
    }

    private static CsvHeader read(Table table, String line, char separator, Dialect dialect) {
        CSVFormat.Builder format = CSVFormat.RFC4180.builder().setDelimiter(separator);
        if (dialect.hasBackslashEscapes()) {
            format.setEscape('\\');
            if (separator == '\t' && !line.contains("\"")) {
                format.setQuote(null);
            }
        }
        // A file that pads its header pads its rows. In any other, the spaces around a text belong to it.
        String bare = line.replaceAll("\"[^\"]*\"", "name");
        format.setIgnoreSurroundingSpaces(
                bare.endsWith(" ") || bare.contains(separator + " ") || bare.contains(" " + separator));
        List<String> names;
        try (CSVParser parser = CSVParser.parse(line, format.get())) {
            names = parser.stream()
                    .flatMap(CSVRecord::stream)
                    .map(String::strip)
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            names = List.of(); // A title need not be CSV.
        }
        // With these two, the parser gives null for NULL and the word for "NULL".
        return new CsvHeader(
                table,
                names,
                format.setNullString("NULL")
                        .setQuoteMode(QuoteMode.ALL_NON_NULL)
                        .get());
    }

    private List<Column> missing() {
        List<Column> missing = new ArrayList<>(table.required());
        columns().forEach(column -> column.ifPresent(missing::remove));
        return missing;
    }

    private CsvHeader checked(InputFile file, Terminal terminal) {
        Set<Column> seen = new HashSet<>();
        for (String name : names) {
            Optional<Column> column = table.columnNamed(name);
            if (column.isPresent() && !seen.add(column.get())) {
                throw new CannotGoOn("%s has two columns for %s. Keep one.".formatted(file.name(), column.get()));
            }
            if (column.isEmpty() && !name.isEmpty()) {
                terminal.warn(file.ignoring(name));
            }
        }
        return this;
    }

    private static String listed(List<Column> columns) {
        return columns.stream().map(Column::toString).collect(joining(", "));
    }
}
