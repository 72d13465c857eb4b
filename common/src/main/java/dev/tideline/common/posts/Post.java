package dev.tideline.common.posts;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A post that has not been deleted. */
public record Post(
        PostId id,
        UserId author,
        @Nullable String text,
        @Nullable String link,
        Instant createdAt) {}
