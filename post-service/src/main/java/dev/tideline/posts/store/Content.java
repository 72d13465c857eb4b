package dev.tideline.posts.store;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.posts.Kind;
import dev.tideline.common.posts.PostFields;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** All that a new post consists of. */
public record Content(
        Kind kind,
        @API(status = INTERNAL) PostFields fields,
        @Nullable StoredImage image) {
    @API(status = INTERNAL)
    public Content {}

    public Content(Kind kind, @Nullable String text, @Nullable String link, @Nullable StoredImage image) {
        this(kind, PostFields.of(text, link), image);
    }

    public @Nullable String text() {
        return fields.text();
    }

    public @Nullable String link() {
        return fields.link();
    }
}
