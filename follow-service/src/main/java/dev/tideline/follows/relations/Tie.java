package dev.tideline.follows.relations;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.visibility.Standing;
import org.apiguardian.api.API;

/** All the relations between the caller and one user, in both directions, and whether he is private or suspended. */
@API(status = INTERNAL)
public record Tie(
        long id,
        boolean isSelf,
        boolean follows,
        boolean isFollowed,
        boolean mutes,
        boolean blocks,
        boolean isBlocked,
        boolean hasRequested,
        boolean isRequested,
        boolean isPrivate,
        boolean isSuspended) {

    public Standing standing() {
        return new Standing(isSelf, follows, mutes, blocks, isBlocked, isPrivate, isSuspended);
    }
}
