package dev.tideline.common.ids;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Collection;
import java.util.List;
import java.util.stream.LongStream;

/** A user's ID. */
public record UserId(long value) {

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static UserId parse(String text) {
        return new UserId(Ids.parse(text));
    }

    /** The form in which a query takes many users: one {@code bigint[]} parameter. */
    public static long[] toArray(Collection<UserId> ids) {
        return ids.stream().mapToLong(UserId::value).toArray();
    }

    public static List<UserId> listOf(long[] values) {
        return LongStream.of(values).mapToObj(UserId::new).toList();
    }

    @JsonValue
    @Override
    public String toString() {
        return Long.toString(value);
    }
}
