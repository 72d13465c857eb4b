package dev.tideline.posts.store;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.posts.Kind;
import dev.tideline.common.posts.PostFields;
import java.util.List;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** All that a new post consists of. */
public record Content(
        Kind kind,
        @API(status = INTERNAL) PostFields fields,
        @API(status = INTERNAL) List<StoredImage> images) {
    @API(status = INTERNAL)
    public Content {}

    public Content(Kind kind, @Nullable String text, @Nullable String link, @Nullable StoredImage image) {
        this(kind, PostFields.of(text, link), image == null ? List.of() : List.of(image));
    }

    public @Nullable String text() {
        return fields.text();
    }

    public @Nullable String link() {
        return fields.link();
    }

    /** @deprecated a post may have several pictures, of which this is the first */
    @Deprecated
    public @Nullable StoredImage image() {
        return images.isEmpty() ? null : images.get(0);
    }
}
