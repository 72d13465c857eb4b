package dev.tideline.common.events;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;

/**
 * Says what to look at; Postgres says what is true. An event may come late, twice or out of order. Events are stored,
 * so a type's name and its fields never change.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
public sealed interface Event {

    Lane lane();

    /** What the event is about. It spreads events over partitions; nothing relies on their order. */
    Object key();

    /** Makes a cache entry stale. */
    sealed interface Invalidation extends Event {
        @Override
        default Lane lane() {
            return Lane.INVALIDATIONS;
        }
    }

    /** Asks for a feed to be filled again. Reads are right without it, only slower. */
    sealed interface FeedWork extends Event {
        UserId readerId();

        @Override
        default Lane lane() {
            return Lane.FEED_WORK;
        }

        @Override
        default Object key() {
            return readerId();
        }
    }

    @JsonTypeName("post_published")
    record PostPublished(PostId postId, UserId authorId) implements Event {
        @Override
        public Lane lane() {
            return Lane.POSTS;
        }

        @Override
        public Object key() {
            return postId;
        }
    }

    @JsonTypeName("post_changed")
    record PostChanged(PostId postId) implements Invalidation {
        @Override
        public Object key() {
            return postId;
        }
    }

    @JsonTypeName("profile_changed")
    record ProfileChanged(UserId userId, Identity identity) implements Invalidation {
        @Override
        public Object key() {
            return userId;
        }
    }

    /** One user's follows, blocks, mutes or hidden posts have changed. */
    @JsonTypeName("relations_changed")
    record RelationsChanged(Identity identity) implements Invalidation {
        @Override
        public Object key() {
            return identity.digest();
        }
    }

    @JsonTypeName("pulled_authors_changed")
    record PulledAuthorsChanged(UserId authorId) implements Invalidation {
        @Override
        public Object key() {
            return authorId;
        }
    }

    /** A follow or an unfollow has raised the reader's graph version to this. */
    @JsonTypeName("followees_changed")
    record FolloweesChanged(UserId readerId, long version) implements FeedWork {}

    /** The reader has scrolled close to the floor of a shallow feed. */
    @JsonTypeName("floor_neared")
    record FloorNeared(UserId readerId) implements FeedWork {}
}
