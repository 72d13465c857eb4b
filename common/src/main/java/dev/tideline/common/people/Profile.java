package dev.tideline.common.people;

import dev.tideline.common.ids.UserId;
import org.jspecify.annotations.Nullable;

/** A user as shown beside a post. */
public record Profile(
        UserId id,
        String handle,
        @Nullable String displayName,
        @Nullable String avatarUrl) {}
