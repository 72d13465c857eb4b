package dev.tideline.follows.directory;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.images.ImageUrls;
import dev.tideline.common.people.Profile;
import dev.tideline.follows.users.Handles;
import dev.tideline.follows.users.User;
import org.jspecify.annotations.Nullable;

/**
 * A user as the public API shows her.
 *
 * @param relationship null for the caller herself
 */
record UserReply(
        @JsonUnwrapped Profile profile,
        int followers,
        int following,
        @Nullable Relationship relationship) {
    /**
     * How the caller stands to a user.
     *
     * @param blocked whether the caller blocks him
     * @param requested whether the caller waits for his approval to follow him
     */
    record Relationship(
            boolean following,
            boolean followedBy,
            boolean blocked,
            boolean muted,
            boolean requested,
            boolean requestedBy) {}

    static UserReply of(User user, ImageUrls urls, @Nullable Relationship relationship) {
        return new UserReply(user.profile(urls), user.followers(), user.following(), relationship);
    }

    /** Has nothing of the user but his ID, in the shape that an app expects. */
    static UserReply concealed(UserId id, Relationship relationship) {
        return new UserReply(new Profile(id, Handles.placeholderOf(id), null, null), 0, 0, relationship);
    }
}
