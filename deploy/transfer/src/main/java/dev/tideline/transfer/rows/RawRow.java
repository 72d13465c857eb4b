package dev.tideline.transfer.rows;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.util.Map;
import java.util.Optional;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * A row as a file has it, with the cells that have a value.
 *
 * @param line where it starts, counted from 1
 * @param flaw why it could not be read whole, if so
 */
@API(status = INTERNAL)
public record RawRow(
        long line, Map<Column, Cell> cells, @Nullable String flaw) {
    public Optional<String> text(Column column) {
        return Optional.ofNullable(cells.get(column)).map(Cell::text);
    }
}
