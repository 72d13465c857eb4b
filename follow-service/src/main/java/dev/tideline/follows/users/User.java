package dev.tideline.follows.users;

import dev.tideline.common.events.Event;
import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.images.ImageUrls;
import dev.tideline.common.people.Profile;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;
import org.springframework.data.relational.core.mapping.Table;

/**
 * A row of {@code users}.
 *
 * @param avatar the name of an image, and {@code avatarKey} that of the upload it was made of
 */
@Table("users")
public record User(
        @Id long id,
        String identity,
        String handle,
        @Nullable String displayName,
        @Nullable String avatar,
        @Nullable String avatarKey,
        int followers,
        int following) {
    public UserId userId() {
        return new UserId(id);
    }

    public Profile profile(ImageUrls urls) {
        return new Profile(userId(), handle, displayName, urls.of(avatar).orElse(null));
    }

    /** Tells the caches that what this user may see has changed. */
    public Event relationsChanged() {
        return new Event.RelationsChanged(new Identity(identity));
    }

    /** Tells them that she looks different, or is new, or gone. */
    public Event profileChanged() {
        return new Event.ProfileChanged(userId(), new Identity(identity));
    }
}
