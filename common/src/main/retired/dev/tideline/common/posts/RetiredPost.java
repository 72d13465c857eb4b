package dev.tideline.common.posts;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.Profile;
import java.time.Instant;
import java.util.Optional;
import org.apiguardian.api.API;

/** Released methods of {@link Post} that the product no longer calls. */
@API(status = INTERNAL)
public interface RetiredPost {

    UserId author();

    StoredKind kind();

    Instant heldBackUntil();

    /** @deprecated use {@code Hydrator}, which applies all the rules of who sees what */
    @Deprecated
    default boolean isHeldBackFrom(UserId viewer, Instant now) {
        return now.isBefore(heldBackUntil()) && !viewer.equals(author());
    }

    /**
     * Empty if it is not to be shown, as for a kind that this version does not know.
     *
     * @deprecated use {@code Hydrator}, which applies all the rules of who sees what
     */
    @Deprecated
    default Optional<PostReply> render(Profile byAuthor, Optional<PostReply> embedded) {
        return kind().open().flatMap(known -> known.render((Post) this, byAuthor, embedded));
    }
}
