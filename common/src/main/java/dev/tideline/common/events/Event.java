package dev.tideline.common.events;

import static java.util.Objects.requireNonNull;
import static org.apiguardian.api.API.Status.INTERNAL;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import java.util.List;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * A message by way of Kafka, which the workers handle and live feeds may read. It only says what to look at, and
 * Postgres says what is true, so it may come late, twice or out of order. Events are stored, so a type keeps its name
 * and its fields, and a field that it gains is {@code @Nullable}.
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

    /** Takes a post to its readers. One author's posts travel together, so that they can share a pass. */
    sealed interface Delivery extends Event {
        PostId postId();

        UserId authorId();

        @Override
        default Lane lane() {
            return Lane.POSTS;
        }

        @Override
        default Object key() {
            return authorId();
        }
    }

    /** Work that no reader waits for. */
    sealed interface FeedWork extends Event {
        @Override
        default Lane lane() {
            return Lane.FEED_WORK;
        }
    }

    /** Asks for a feed to be filled again. Reads are right without it, only slower. */
    sealed interface Refill extends FeedWork {
        UserId readerId();

        @Override
        default Object key() {
            return readerId();
        }
    }

    /** Brings the caches up to date with a batch of an import. */
    @API(status = INTERNAL)
    sealed interface Imported extends Event {
        @Override
        default Lane lane() {
            return Lane.IMPORTS;
        }
    }

    @JsonTypeName("post_published")
    record PostPublished(PostId postId, UserId authorId) implements Delivery {}

    /** For now, the post goes only to its author. */
    @JsonTypeName("post_held_back")
    record PostHeldBack(PostId postId, UserId authorId) implements Delivery {}

    /** A post that was held back has fallen due. */
    @JsonTypeName("post_released")
    record PostReleased(PostId postId, UserId authorId) implements Delivery {}

    /** Takes posts to those of a large audience whose follows lie between these positions, the end excluded. */
    @JsonTypeName("chunk_cut")
    record ChunkCut(List<PostId> postIds, UserId authorId, long from, long until, boolean onlineOnly) implements Event {
        public ChunkCut {
            postIds = List.copyOf(postIds);
            Assert.notEmpty(postIds, "A chunk has posts");
        }

        @Override
        public Lane lane() {
            return onlineOnly ? Lane.ONLINE_CHUNKS : Lane.CHUNKS;
        }

        @Override
        public Object key() {
            return authorId + "/" + from;
        }
    }

    /** A pulled author's posts are pushed again. He leaves the set once the feeds from this position on are dropped. */
    @JsonTypeName("push_resumed")
    record PushResumed(UserId authorId, long attempt, long from) implements FeedWork {
        @Override
        public Object key() {
            return authorId;
        }
    }

    /** It names the author if his readers' live feeds are to hear of it: the post has been edited or deleted. */
    @JsonTypeName("post_changed")
    record PostChanged(
            PostId postId, @API(status = INTERNAL) @Nullable UserId authorId) implements Invalidation {
        @API(status = INTERNAL)
        public PostChanged {}

        public PostChanged(PostId postId) {
            this(postId, null);
        }

        @Override
        public Object key() {
            return postId;
        }
    }

    /** These posts have gained or lost plain reposts by these users. */
    @API(status = INTERNAL)
    @JsonTypeName("reposts_changed")
    record RepostsChanged(List<PostId> originals, List<UserId> reposters) implements Invalidation {
        public RepostsChanged {
            originals = List.copyOf(originals);
            reposters = List.copyOf(reposters);
            Assert.notEmpty(reposters, "A repost is somebody's");
        }

        @Override
        public Object key() {
            return reposters.get(0);
        }
    }

    /** With {@code cameOrWent}, all his posts have left his followers' feeds or come back, as by a suspension. */
    @JsonTypeName("profile_changed")
    record ProfileChanged(
            UserId userId,
            Identity identity,
            @API(status = INTERNAL) @Nullable Boolean cameOrWent) implements Invalidation {
        @API(status = INTERNAL)
        public ProfileChanged {}

        public ProfileChanged(UserId userId, Identity identity) {
            this(userId, identity, null);
        }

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

    /** Somebody has begun or ceased to follow this author. Only release 0.2.0 sends it, and it asks for nothing. */
    @JsonTypeName("followers_changed")
    record FollowersChanged(UserId authorId) implements Invalidation {
        @Override
        public Object key() {
            return authorId;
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
    record FolloweesChanged(UserId readerId, long version) implements Refill {}

    /** A user no longer has this picture as her avatar. */
    @JsonTypeName("avatar_replaced")
    record AvatarReplaced(UserId userId, String image) implements FeedWork {
        @Override
        public Object key() {
            return userId;
        }
    }

    /** The reader has scrolled close to the floor of a shallow feed. */
    @JsonTypeName("floor_neared")
    record FloorNeared(UserId readerId) implements Refill {}

    @API(status = INTERNAL)
    record ImportedPost(PostId postId, UserId authorId) {
        public ImportedPost {
            requireNonNull(postId, "post_id");
            requireNonNull(authorId, "author_id");
        }
    }

    /** Old posts have been stored, which belong in the middle of timelines. */
    @API(status = INTERNAL)
    @JsonTypeName("posts_imported")
    record PostsImported(List<ImportedPost> posts) implements Imported {
        public PostsImported {
            posts = List.copyOf(posts);
            Assert.notEmpty(posts, "An import has posts");
        }

        @Override
        public Object key() {
            return posts.get(0).postId();
        }

        /** {@link Envelope#open} looks through this text, and spelling out the IDs would cost more than reading them. */
        @Override
        public String toString() {
            return "PostsImported[" + posts.size() + " posts]";
        }
    }

    /** These viewers have new profiles or relations. */
    @API(status = INTERNAL)
    @JsonTypeName("people_imported")
    record PeopleImported(List<Identity> viewers) implements Imported, Invalidation {
        public PeopleImported {
            viewers = List.copyOf(viewers);
        }

        @Override
        public Lane lane() {
            return Lane.IMPORTS;
        }

        @Override
        public Object key() {
            return viewers.isEmpty() ? "" : viewers.get(0).digest();
        }
    }

    /** Takes imported posts to those of a large audience whose follows lie between these positions, the end excluded. */
    @API(status = INTERNAL)
    @JsonTypeName("import_chunk_cut")
    record ImportChunkCut(List<PostId> postIds, UserId authorId, long from, long until) implements Event {
        public ImportChunkCut {
            postIds = List.copyOf(postIds);
        }

        @Override
        public Lane lane() {
            return Lane.IMPORT_CHUNKS;
        }

        @Override
        public Object key() {
            return authorId + "/" + from;
        }
    }
}
