package dev.tideline.transfer.files;

import static java.util.Objects.requireNonNullElse;

import dev.tideline.transfer.report.CannotGoOn;
import dev.tideline.transfer.report.Terminal;
import dev.tideline.transfer.rows.Cell;
import dev.tideline.transfer.rows.Column;
import dev.tideline.transfer.rows.ExactJson;
import dev.tideline.transfer.rows.RawRow;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Reads a file that has one JSON object a line. */
final class JsonLines extends RowReader {
    private @Nullable String line;

    JsonLines(InputFile file, Text text, Terminal terminal) {
        super(file, text, terminal);
        line = nextFilledLine(text);
        if (line != null && (line.strip().startsWith("[") || line.strip().equals("{"))) {
            throw new CannotGoOn(
                    "%s, line %s: the file must have one whole JSON object a line, and no array around them."
                            .formatted(file.name(), text.linesRead()));
        }
    }

    @Override
    public @Nullable RawRow next() {
        if (line == null) {
            return null;
        }
        RawRow row = parse(line, text.linesRead());
        line = nextFilledLine(text);
        return row;
    }

    private static @Nullable String nextFilledLine(Text text) {
        String next = text.nextLine();
        while (next != null && next.isBlank()) {
            next = text.nextLine();
        }
        return next;
    }

    /** A broken line still gives the cells that can be read, so that a repost of it is not taken for an orphan. */
    private RawRow parse(String json, long number) {
        String flaw = text.badBytesIn(json, number);
        List<ExactJson.Field> fields = new ArrayList<>();
        try {
            ExactJson.forEachField(json, fields::add);
        } catch (JacksonException e) {
            flaw = requireNonNullElse(flaw, "The line is not one JSON object: " + ExactJson.describe(e) + ".");
        }
        Map<Column, Cell> cells = new EnumMap<>(Column.class);
        for (ExactJson.Field field : fields) {
            Column column = file.table().columnNamed(field.name()).orElse(null);
            if (column == null) {
                terminal.warn(file.ignoring(field.name()));
            } else if (!field.value().text().isEmpty() && cells.put(column, field.value()) != null) {
                flaw = requireNonNullElse(flaw, column + " is given twice.");
            }
        }
        return new RawRow(number, cells, flaw);
    }
}
