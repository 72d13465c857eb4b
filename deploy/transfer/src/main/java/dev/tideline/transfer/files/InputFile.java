package dev.tideline.transfer.files;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.transfer.report.CannotGoOn;
import dev.tideline.transfer.report.Terminal;
import dev.tideline.transfer.report.Words;
import dev.tideline.transfer.rows.Table;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apiguardian.api.API;

/** A file whose name says which table it holds, and in which form. */
@API(status = INTERNAL)
public record InputFile(Table table, Path path, boolean isCsv, boolean isGzipped) {
    private static final Pattern NAME = Pattern.compile("([a-z]+)\\.(csv|jsonl)(\\.gz)?");

    public static Optional<InputFile> at(Path path) {
        Matcher name = NAME.matcher(String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT));
        if (!name.matches()) {
            return Optional.empty();
        }
        return Stream.of(Table.values())
                .filter(table -> table.toString().equals(name.group(1)))
                .findAny()
                .map(table -> new InputFile(table, path, name.group(2).equals("csv"), name.group(3) != null));
    }

    public String name() {
        return path.getFileName().toString();
    }

    /** Reads as far as the first row, so a file of the wrong form fails here. */
    public RowReader open(Dialect dialect, Terminal terminal) {
        Text text = Text.open(this, dialect.encoding());
        try {
            return isCsv ? new CsvRows(this, text, dialect, terminal) : new JsonLines(this, text, terminal);
        } catch (CannotGoOn e) {
            text.close();
            throw e;
        }
    }

    String ignoring(String column) {
        return "%s has the unknown column %s, which is not imported.".formatted(name(), Words.quoted(column));
    }
}
