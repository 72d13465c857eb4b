package dev.tideline.common.people;

import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import java.util.Set;

/**
 * All the facts about one user that decide what she sees, as of one moment.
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
        Set<PostId> hidden)
        implements RetiredViewer {}
