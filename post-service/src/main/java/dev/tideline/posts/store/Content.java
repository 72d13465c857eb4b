package dev.tideline.posts.store;

import dev.tideline.common.posts.Kind;
import org.jspecify.annotations.Nullable;

/** All that a new post consists of. */
public record Content(
        Kind kind,
        @Nullable String text,
        @Nullable String link,
        @Nullable StoredImage image) {}
