package dev.tideline.posts.store;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.posts.Kind;
import java.time.Instant;
import java.util.Optional;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * A post that an import brings, with the times that it had elsewhere.
 *
 * @param lostOriginal what a repost calls its original, if that is nowhere
 */
@API(status = INTERNAL)
public record OldPost(
        PostId id,
        UserId author,
        Content content,
        Instant createdAt,
        @Nullable Instant editedAt,
        @Nullable String lostOriginal) {

    /** The original of a plain repost; empty for any other post. */
    public Optional<Kind.Embedded> standsFor() {
        return content.kind().standsFor(content.text());
    }
}
