package dev.tideline.common.ids;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.tideline.common.problems.Problem;
import java.util.Collection;

public record UserId(long value) {

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static UserId parse(String text) {
        return new UserId(Ids.parse(text));
    }

    /** For paths that Spring MVC does not convert, such as those of the operator's commands. */
    public static UserId fromPath(String text) {
        try {
            return parse(text);
        } catch (NumberFormatException e) {
            throw Problem.badId("id");
        }
    }

    /** The form in which a query takes many users: one {@code bigint[]} parameter. */
    public static long[] toArray(Collection<UserId> ids) {
        return ids.stream().mapToLong(UserId::value).toArray();
    }

    @JsonValue
    @Override
    public String toString() {
        return Long.toString(value);
    }
}
