package dev.tideline.common.posts;

import org.jspecify.annotations.Nullable;

/** A picture in a post. Its size and description are what the app said. */
public record Image(
        String url,
        String contentType,
        @Nullable Integer width,
        @Nullable Integer height,
        @Nullable String alt) {}
