package dev.tideline.common.cache;

import static java.util.Objects.requireNonNull;

import dev.tideline.common.ids.IdSet;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.records.Shape;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;

/** Works out how to pack a record from the types of its fields. A type that it does not know stops the start. */
final class Packings {
    private static final List<Packing<?>> SIMPLE = List.of(
            new Packing<>(String.class, "text", Packer::text, Unpacker::text),
            new Packing<>(Boolean.class, "flag", Packer::flag, Unpacker::flag),
            new Packing<>(Integer.class, "integer", Packer::integer, Unpacker::integer),
            new Packing<>(Long.class, "number", Packer::number, Unpacker::number),
            new Packing<>(Instant.class, "time", Packer::time, Unpacker::time),
            new Packing<>(UserId.class, "user", (out, id) -> out.number(id.value()), in -> new UserId(in.number())),
            new Packing<>(PostId.class, "post", (out, id) -> out.number(id.value()), in -> new PostId(in.number())));

    private final List<Packing<?>> known;

    Packings(List<Packing<?>> special) {
        this.known = Stream.concat(special.stream(), SIMPLE.stream()).toList();
    }

    <R> Packing<R> ofRecord(Class<R> type) {
        Shape<R> shape = Shape.of(type);
        Slot[] slots = shape.fields().stream()
                .map(field ->
                        new Slot(field, field.isNullable(), of(ResolvableType.forMethodReturnType(field.accessor()))))
                .toArray(Slot[]::new);
        return new Packing<>(
                type,
                Stream.of(slots).map(Slot::layout).collect(Collectors.joining(", ", "(", ")")),
                (out, record) -> Stream.of(slots).forEach(slot -> slot.write(out, record)),
                in -> {
                    @Nullable Object[] values = new Object[slots.length];
                    for (int i = 0; i < values.length; i++) {
                        values[i] = slots[i].read(in);
                    }
                    return shape.make(values);
                });
    }

    private Packing<?> of(ResolvableType declared) {
        Class<?> type = ClassUtils.resolvePrimitiveIfNecessary(declared.toClass());
        if (type == List.class) {
            return ofList(of(declared.getGeneric()));
        }
        if (type == Set.class && declared.resolveGeneric() == UserId.class) {
            return ofIds(IdSet.USERS);
        }
        if (type == Set.class && declared.resolveGeneric() == PostId.class) {
            return ofIds(IdSet.POSTS);
        }
        return known.stream()
                .filter(packing -> packing.type() == type)
                .findFirst()
                .orElseGet(() -> ofRecord(type));
    }

    private static Packing<?> ofList(Packing<?> element) {
        return new Packing<>(
                Object.class,
                "list of " + element.layout(),
                (out, value) -> {
                    List<?> list = (List<?>) value;
                    out.count(list.size());
                    list.forEach(each -> element.write(out, each));
                },
                in -> {
                    List<Object> list = new ArrayList<>();
                    for (int left = in.count(); left > 0; left--) {
                        list.add(element.reader().apply(in));
                    }
                    return List.copyOf(list); // Requests share what the near cache holds.
                });
    }

    @SuppressWarnings("unchecked") // The field is declared as a set of these IDs.
    private static <T> Packing<?> ofIds(IdSet.Of<T> ids) {
        return new Packing<>(
                Object.class,
                "set of " + ids.type().getSimpleName(),
                (out, set) -> out.numbers(ids.toSorted((Set<T>) set)),
                in -> ids.fromSorted(ascending(in.numbers())));
    }

    /** A set that is out of order would not find all its members, and so overlook a block. */
    private static long[] ascending(long[] ids) {
        for (int i = 1; i < ids.length; i++) {
            Assert.isTrue(ids[i - 1] < ids[i], "IDs out of order");
        }
        return ids;
    }

    /** A field in a packed record. One that may be null begins with a flag that says whether it is set. */
    private record Slot(Shape.Field field, boolean isNullable, Packing<?> packing) {
        String layout() {
            return field.name() + (isNullable ? ": optional " : ": ") + packing.layout();
        }

        void write(Packer out, Object record) {
            Object value = field.valueIn(record);
            if (isNullable) {
                out.flag(value != null);
            }
            if (value != null || !isNullable) {
                packing.write(out, requireNonNull(value, field.name()));
            }
        }

        @Nullable
        Object read(Unpacker in) {
            return isNullable && !in.flag() ? null : packing.reader().apply(in);
        }
    }
}
