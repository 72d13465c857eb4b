package dev.tideline.common.records;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.data.AppData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/** The SQL for a record that is stored with a column for each field: {@code displayName} in {@code display_name}. */
@API(status = INTERNAL)
public final class Columns<R> {
    private final Shape<R> shape;

    public Columns(Class<R> type) {
        this.shape = Shape.of(type);
    }

    /** For a {@code select}: {@code text, link}. */
    public String names() {
        return shape.fields().stream().map(Shape.Field::name).collect(Collectors.joining(", "));
    }

    /** For an {@code update}, whose parameters are the {@link #values}: {@code text = ?, link = ?}. */
    public String assignments() {
        return shape.fields().stream().map(field -> field.name() + " = ?").collect(Collectors.joining(", "));
    }

    public @Nullable Object[] values(R record) {
        return Arrays.stream(shape.valuesOf(record))
                .map(value -> value instanceof AppData data ? data.json() : value)
                .toArray();
    }

    public R read(ResultSet row) throws SQLException {
        @Nullable Object[] values = new Object[shape.fields().size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = read(row, shape.fields().get(i));
        }
        return shape.make(values);
    }

    private static @Nullable Object read(ResultSet row, Shape.Field field) throws SQLException {
        if (field.type() == AppData.class) {
            String json = row.getString(field.name());
            return json == null ? null : new AppData(json);
        }
        return row.getObject(field.name(), ClassUtils.resolvePrimitiveIfNecessary(field.type()));
    }
}
