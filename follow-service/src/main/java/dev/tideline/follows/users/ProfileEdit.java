package dev.tideline.follows.users;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.people.UserFields;
import dev.tideline.common.requests.Change;
import java.util.function.UnaryOperator;
import org.apiguardian.api.API;

/**
 * A change to a profile, checked.
 *
 * @param fields makes her new fields of those that she has
 */
@API(status = INTERNAL)
public record ProfileEdit(UnaryOperator<UserFields> fields, Change avatarKey) {
    /** The handle of a user who has no profile yet. */
    Handle firstHandle() {
        return Handle.required(fields.apply(UserFields.of("", null)).handle());
    }
}
