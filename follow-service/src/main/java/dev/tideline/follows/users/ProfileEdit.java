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
 * @param avatarKey an upload to make her avatar of. Null removes an uploaded avatar, and leaves a hosted one
 * @param avatarUrl a hosted picture to be her avatar. Null removes an avatar of either kind
 */
@API(status = INTERNAL)
public record ProfileEdit(UnaryOperator<UserFields> fields, Change avatarKey, Change avatarUrl) {
    /** The handle of a user who has no profile yet. */
    String firstHandle() {
        return Handles.required(fields.apply(UserFields.of("", null)).handle());
    }
}
