package dev.tideline.common.posts;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** The internal routes of post-service. They answer from Postgres, never from a cache, and are safe to repeat. */
@HttpExchange("/internal")
public interface PostsApi {

    /**
     * The newest {@code limit} posts by these authors, between exclusive bounds, without those that are held back.
     *
     * @param heldBackOf a user whose posts count if they are or were held back: only he may be shown the result
     */
    record Query(
            Set<UserId> authors,
            @API(status = INTERNAL) @Nullable UserId heldBackOf,
            PostId before,
            PostId after,
            int limit) {
        @API(status = INTERNAL)
        public Query {}

        public Query(Set<UserId> authors, PostId before, PostId after, int limit) {
            this(authors, null, before, after, limit);
        }
    }

    /** One author's posts: those that are not held back, or else those that are or were. */
    @API(status = INTERNAL)
    record AuthorList(UserId author, boolean ofHeldBack) {
        public Query newest(int limit) {
            return ofHeldBack
                    ? new Query(Set.of(), author, PostId.NEWEST, PostId.OLDEST, limit)
                    : new Query(Set.of(author), PostId.NEWEST, PostId.OLDEST, limit);
        }
    }

    @API(status = INTERNAL)
    record Tops(List<AuthorList> lists, int limit) {}

    record AvatarUpload(UserId owner, String key) {}

    /** The name of the new image, or why there is none. */
    record AvatarCopy(@Nullable String image, @Nullable UploadFault fault) {}

    /** How far an erasure has come. */
    enum Erased {
        SOME_ROWS,
        /** The images are being removed. */
        ALL_ROWS,
        EVERYTHING
    }

    /** Leaves out deleted and unknown posts. */
    @PostExchange("/posts")
    List<Post> posts(@RequestBody Set<PostId> ids);

    @PostExchange("/newest-posts")
    Slice newest(@RequestBody Query query);

    /** The answer to each query, in the order asked. */
    @API(status = INTERNAL)
    @PostExchange("/newest-posts-for-each")
    default List<Slice> newestForEach(@RequestBody List<Query> queries) {
        return queries.stream().map(this::newest).toList();
    }

    /** The oldest {@code limit} posts that the query matches, oldest first. post-service reads no others. */
    @API(status = INTERNAL)
    @PostExchange("/oldest-posts")
    default List<PostId> oldest(@RequestBody Query query) {
        Query all = new Query(query.authors(), query.heldBackOf(), query.before(), query.after(), Integer.MAX_VALUE);
        return newest(all).oldest(query.limit());
    }

    /** The top of each list, in the order asked. post-service answers with one query. */
    @API(status = INTERNAL)
    @PostExchange("/newest-posts-of-each")
    default List<Slice> newestOfEach(@RequestBody Tops tops) {
        return tops.lists().stream()
                .map(list -> newest(list.newest(tops.limit())))
                .toList();
    }

    /** The same as {@link #announced}, together with who has posts that are held back. */
    @API(status = INTERNAL)
    @GetExchange("/progress")
    default Progress progress() {
        return new Progress(announced(), Map.of(), Instant.EPOCH);
    }

    /** Every post up to this ID is in Kafka already or held back, and only an imported one can still get such an ID. */
    @GetExchange("/announced")
    PostId announced();

    /** Makes an image of a user's upload. It is removed after a while, unless it is then her avatar. */
    @PostExchange("/avatars")
    AvatarCopy copyForAvatar(@RequestBody AvatarUpload upload);

    /** Has an image removed, unless it is its owner's avatar. */
    @PostExchange("/former-avatars")
    void reviewAvatar(@RequestParam String image);

    /** Erases some of a deleted account's posts and images. */
    @PostExchange("/authors/{id}/erasure")
    Erased eraseSome(@PathVariable UserId id);
}
