package dev.tideline.common.posts;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A post that has not been deleted.
 *
 * @param visibleAt when others may see it: later than its creation if it was held back
 */
public record Post(
        PostId id,
        UserId author,
        @Nullable String text,
        @Nullable String link,
        Instant createdAt,
        Instant visibleAt) {
    public boolean wasHeldBack() {
        return visibleAt.isAfter(createdAt);
    }

    public boolean isHeldBackFrom(UserId viewer, Instant now) {
        return wasHeldBack() && now.isBefore(visibleAt) && !viewer.equals(author);
    }
}
