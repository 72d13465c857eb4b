package dev.tideline.common.people;

import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import java.util.Set;

/**
 * All that decides what one user sees, as of one moment.
 *
 * @param followVersion the graph version of her latest follow; a feed filled before that lacks the followee's posts
 */
public record Viewer(
        Identity identity,
        UserId id,
        long followVersion,
        Set<UserId> followees,
        Set<UserId> blocking,
        Set<UserId> blockedBy,
        Set<UserId> muted,
        Set<PostId> hidden) {

    public boolean hasBlockWith(UserId other) {
        return blocking.contains(other) || blockedBy.contains(other);
    }

    /** Whether this author's posts belong in her home feed. */
    public boolean reads(UserId author) {
        return author.equals(id) || (followees.contains(author) && !muted.contains(author) && !hasBlockWith(author));
    }
}
