package dev.tideline.follows.directory;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.images.ImageUrls;
import dev.tideline.follows.users.User;
import org.jspecify.annotations.Nullable;

/** @param relationship null for the caller herself */
record UserReply(
        UserId id,
        String handle,
        @Nullable String displayName,
        @Nullable String avatarUrl,
        int followers,
        int following,
        @Nullable Relationship relationship) {
    /** @param blocked whether the caller blocks this user */
    record Relationship(boolean following, boolean followedBy, boolean blocked, boolean muted) {}

    static UserReply of(User user, ImageUrls urls, @Nullable Relationship relationship) {
        return new UserReply(
                user.userId(),
                user.handle(),
                user.displayName(),
                urls.of(user.avatar()).orElse(null),
                user.followers(),
                user.following(),
                relationship);
    }
}
