package dev.tideline.common.records;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.ReflectionUtils;

/** Takes records of one type apart and puts them together, for code that treats all their fields alike. */
@API(status = INTERNAL)
public final class Shape<R> {
    private static final ClassValue<Shape<?>> KNOWN = new ClassValue<>() {
        @Override
        protected Shape<?> computeValue(Class<?> type) {
            return new Shape<>(type);
        }
    };

    /**
     * One component of the record.
     *
     * @param name in snake case, as columns and JSON have it
     * @param unset its value when nobody has given one: null, false or 0
     */
    @API(status = INTERNAL)
    public record Field(
            String name, Method accessor, @Nullable Object unset) {
        private static Field of(RecordComponent component) {
            String name = component.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
            Method accessor = component.getAccessor();
            accessor.setAccessible(true);
            return new Field(name, accessor, Array.get(Array.newInstance(component.getType(), 1), 0));
        }

        public Class<?> type() {
            return accessor.getReturnType();
        }

        public boolean isNullable() {
            return accessor.getAnnotatedReturnType().isAnnotationPresent(Nullable.class);
        }

        public @Nullable Object valueIn(Object record) {
            try {
                return accessor.invoke(record);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("Cannot read " + accessor, e);
            }
        }
    }

    private final List<Field> fields;
    private final Constructor<R> constructor;

    private Shape(Class<R> type) {
        Assert.isTrue(type.isRecord(), () -> type + " is not a record");
        fields = Stream.of(type.getRecordComponents()).map(Field::of).toList();
        Class<?>[] types = fields.stream().map(Field::type).toArray(Class<?>[]::new);
        try {
            constructor = ReflectionUtils.accessibleConstructor(type, types);
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException("Every record has a canonical constructor", e);
        }
    }

    @SuppressWarnings("unchecked") // Each shape is filed under its own type.
    public static <R> Shape<R> of(Class<R> type) {
        return (Shape<R>) KNOWN.get(type);
    }

    public List<Field> fields() {
        return fields;
    }

    public @Nullable Object[] valuesOf(R record) {
        return fields.stream().map(field -> field.valueIn(record)).toArray();
    }

    /** A record whose first fields have these values. Any further fields are unset. */
    public R make(@Nullable Object... first) {
        @Nullable Object[] values = first.length == fields.size() ? first : Arrays.copyOf(first, fields.size());
        for (int i = first.length; i < values.length; i++) {
            values[i] = fields.get(i).unset();
        }
        try {
            return constructor.newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("Refused by " + constructor, e);
        }
    }
}
