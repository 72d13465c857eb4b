package dev.tideline.common.timeline;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.redis.Keys;

/** Names a timeline. */
public record Timeline(Kind kind, UserId owner) {

    public enum Kind {
        /** Posts by those whom the owner follows. */
        FEED,
        /** The owner's own posts. */
        AUTHOR
    }

    public static Timeline feedOf(UserId reader) {
        return new Timeline(Kind.FEED, reader);
    }

    public static Timeline postsBy(UserId author) {
        return new Timeline(Kind.AUTHOR, author);
    }

    String key() {
        return kind == Kind.FEED ? Keys.feed(owner) : Keys.postsBy(owner);
    }
}
