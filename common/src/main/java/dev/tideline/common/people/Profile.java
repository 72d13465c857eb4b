package dev.tideline.common.people;

import static org.apiguardian.api.API.Status.INTERNAL;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.tideline.common.ids.UserId;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** A user as shown beside a post. */
public record Profile(
        UserId id,
        @API(status = INTERNAL) @JsonUnwrapped UserFields fields,
        @Nullable String avatarUrl) {
    @API(status = INTERNAL)
    public Profile {}

    public Profile(UserId id, String handle, @Nullable String displayName, @Nullable String avatarUrl) {
        this(id, UserFields.of(handle, displayName), avatarUrl);
    }

    public String handle() {
        return fields.handle();
    }

    public @Nullable String displayName() {
        return fields.displayName();
    }
}
