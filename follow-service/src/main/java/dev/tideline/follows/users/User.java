package dev.tideline.follows.users;

import dev.tideline.common.events.Event;
import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.Profile;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;
import org.springframework.data.relational.core.mapping.Table;

@Table("users")
public record User(
        @Id long id,
        String identity,
        String handle,
        @Nullable String displayName,
        int followers,
        int following) {
    public UserId userId() {
        return new UserId(id);
    }

    public Profile profile() {
        return new Profile(userId(), handle, displayName, null);
    }

    /** Tells the caches that what this user may see has changed. */
    public Event relationsChanged() {
        return new Event.RelationsChanged(new Identity(identity));
    }
}
