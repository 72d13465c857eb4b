package dev.tideline.common.posts;

import static org.apiguardian.api.API.Status.INTERNAL;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import java.util.Optional;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * What a post is. Another kind is another record here: its name and its fields are stored with the
 * post, so neither ever changes, and nothing else has to know them.
 */
public sealed interface Kind extends RetiredKind {
    /** Names its author too, so that a page can fetch both in one multi-get. */
    record Embedded(PostId id, UserId author) {
        /** For an imported repost whose original is nowhere. No post has this ID, so it reads as a deleted one. */
        @API(status = INTERNAL)
        public static final Embedded LOST = new Embedded(PostId.OLDEST, new UserId(0));
    }

    /** The post that is shown inside this one. */
    @Override
    default Optional<Embedded> embedded() {
        return Optional.empty();
    }

    /** The post that one of this kind with this text is nothing but a pointer to. */
    @Override
    default Optional<Embedded> standsFor(@Nullable String text) {
        return Optional.empty();
    }

    @JsonTypeName("original")
    record Original() implements Kind {}

    /** Without text it is <em>plain</em>, and nothing but its original. */
    @JsonTypeName("repost")
    record Repost(Embedded original) implements Kind {
        @Override
        public Optional<Embedded> embedded() {
            return Optional.of(original);
        }

        @Override
        public Optional<Embedded> standsFor(@Nullable String text) {
            return text == null ? embedded() : Optional.empty();
        }
    }
}
