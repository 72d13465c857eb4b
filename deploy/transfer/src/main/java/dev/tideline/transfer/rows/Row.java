package dev.tideline.transfer.rows;

import static java.util.Objects.requireNonNull;
import static org.apiguardian.api.API.Status.INTERNAL;

import java.io.StringWriter;
import java.util.EnumMap;
import java.util.Map;
import org.apiguardian.api.API;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.json.JsonMapper;

/**
 * A checked row, as the server takes it.
 *
 * @param line where it starts in its file
 * @param json the same values as one object
 */
@API(status = INTERNAL)
public record Row(long line, Map<Column, String> values, String json) {
    static Row of(long line, Map<Column, String> values) {
        StringWriter json = new StringWriter();
        try (JsonGenerator generator = JsonMapper.shared().createGenerator(json)) {
            generator.writeStartObject();
            values.forEach((column, value) -> {
                generator.writeName(column.toString());
                if (column.isJson()) {
                    generator.writeRawValue(value);
                } else {
                    generator.writeString(value);
                }
            });
            generator.writeEndObject();
        }
        return new Row(line, values, json.toString());
    }

    /** Reads back what {@link #json} gave. */
    public static Row parse(long line, String json) {
        Map<Column, String> values = new EnumMap<>(Column.class);
        for (ExactJson.Field field : ExactJson.fieldsOf(json)) {
            values.put(Column.named(field.name()).orElseThrow(), field.value().text());
        }
        return new Row(line, values, json);
    }

    public boolean has(Column column) {
        return values.containsKey(column);
    }

    /** The value of a column that this row is known to have. */
    public String get(Column column) {
        return requireNonNull(values.get(column));
    }

    public Row withoutOriginal() {
        Map<Column, String> marked = new EnumMap<>(values);
        marked.put(Column.ORIGINAL_IS_GONE, "true");
        return of(line, marked);
    }
}
