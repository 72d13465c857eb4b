package dev.tideline.common.timeline;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.redis.Keys;
import org.apiguardian.api.API;

/** Names one list of post IDs in Redis: a reader's feed, an author's posts, or those of his that are held back. */
public record Timeline(Kind kind, UserId owner) {

    public enum Kind {
        /** Posts by those whom the owner follows. */
        FEED,
        /** The owner's posts that others may see. */
        AUTHOR,
        /** His posts that were held back, which only he reads. They stay after their release, so he never misses one. */
        @API(status = INTERNAL)
        HELD_BACK
    }

    public static Timeline feedOf(UserId reader) {
        return new Timeline(Kind.FEED, reader);
    }

    public static Timeline postsBy(UserId author) {
        return new Timeline(Kind.AUTHOR, author);
    }

    @API(status = INTERNAL)
    public static Timeline heldBackOf(UserId author) {
        return new Timeline(Kind.HELD_BACK, author);
    }

    String key() {
        return switch (kind) {
            case FEED -> Keys.feed(owner);
            case AUTHOR -> Keys.postsBy(owner);
            case HELD_BACK -> Keys.heldBackOf(owner);
        };
    }

    @API(status = INTERNAL)
    public boolean isFeed() {
        return kind == Kind.FEED;
    }
}
