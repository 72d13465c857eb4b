package dev.tideline.common.posts;

import static org.apiguardian.api.API.Status.INTERNAL;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * A post that has not been deleted.
 *
 * @param visibleAt when others may see it: later than its creation if it was held back
 */
public record Post(
        PostId id,
        UserId author,
        @API(status = INTERNAL) @JsonUnwrapped PostFields fields,
        Instant createdAt,
        Instant visibleAt,
        @Nullable Instant editedAt,
        List<Image> images,
        StoredKind kind)
        implements RetiredPost {

    /** JSON that has neither images nor a kind is of an original without an image. */
    @API(status = INTERNAL)
    public Post {
        images = Objects.requireNonNullElse(images, List.of());
        kind = Objects.requireNonNullElse(kind, StoredKind.ORIGINAL);
    }

    public Post(
            PostId id,
            UserId author,
            @Nullable String text,
            @Nullable String link,
            Instant createdAt,
            Instant visibleAt,
            @Nullable Instant editedAt,
            List<Image> images,
            StoredKind kind) {
        this(id, author, PostFields.of(text, link), createdAt, visibleAt, editedAt, images, kind);
    }

    /** An original without an image, as it was first posted. */
    public Post(
            PostId id,
            UserId author,
            @Nullable String text,
            @Nullable String link,
            Instant createdAt,
            Instant visibleAt) {
        this(id, author, text, link, createdAt, visibleAt, null, List.of(), StoredKind.ORIGINAL);
    }

    public @Nullable String text() {
        return fields.text();
    }

    public @Nullable String link() {
        return fields.link();
    }

    public boolean wasHeldBack() {
        return visibleAt.isAfter(createdAt);
    }

    /** Long past for a post that was never held back, whatever the clocks say. */
    @API(status = INTERNAL)
    @Override
    public Instant heldBackUntil() {
        return wasHeldBack() ? visibleAt : Instant.EPOCH;
    }

    /** The post that is shown inside this one. */
    public Optional<Kind.Embedded> embedded() {
        return kind.open().flatMap(Kind::embedded);
    }

    /** The original of a plain repost; empty for any other post. */
    public Optional<Kind.Embedded> standsFor() {
        return kind.open().flatMap(known -> known.standsFor(text()));
    }
}
