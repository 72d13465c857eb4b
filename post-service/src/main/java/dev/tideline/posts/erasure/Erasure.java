package dev.tideline.posts.erasure;

import dev.tideline.common.events.Event;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.outbox.Changes;
import dev.tideline.common.posts.PostsApi;
import dev.tideline.posts.images.Images;
import dev.tideline.posts.store.ErasedAuthors;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Erases the posts and images of a deleted account. Works in short transactions, each of which may be repeated. It goes
 * by the account's ID, which is never reused.
 */
@Component
public class Erasure {
    private static final int BATCH = 500;

    /** @param condition has the author's ID as its one parameter */
    private record Rows(String table, String condition) {}

    /** @param original set for a plain repost */
    private record ErasedPost(long id, @Nullable Long original) {}

    private static final Rows LIVE_POSTS = new Rows("posts", "author_id = ? and deleted_at is null");

    private static final List<Rows> OTHER_ROWS = List.of(
            new Rows("posts", "author_id = ? and deleted_at is not null"),
            new Rows("plain_reposts", "author_id = ?"),
            new Rows("idempotency_keys", "user_id = ?"));

    private final Changes changes;
    private final ErasedAuthors erased;
    private final Images images;
    private final JdbcClient jdbc;

    Erasure(Changes changes, ErasedAuthors erased, Images images, JdbcClient jdbc) {
        this.changes = changes;
        this.erased = erased;
        this.images = images;
        this.jdbc = jdbc;
    }

    public PostsApi.Erased eraseSome(UserId author) {
        return changes.commit(outbox -> {
            erased.add(author);
            List<ErasedPost> posts = delete(LIVE_POSTS, author, "returning id, plainly_reposted(posts) as original")
                    .query(ErasedPost.class)
                    .list();
            posts.forEach(post -> outbox.add(new Event.PostChanged(new PostId(post.id()))));
            List<PostId> originals = posts.stream()
                    .flatMap(post -> Stream.ofNullable(post.original()))
                    .map(PostId::new)
                    .toList();
            outbox.add(new Event.RepostsChanged(originals, List.of(author)));
            int others = OTHER_ROWS.stream()
                    .mapToInt(rows -> delete(rows, author, "").update())
                    .sum();
            if (!posts.isEmpty() || others > 0) {
                return PostsApi.Erased.SOME_ROWS;
            }
            return images.releaseAllOf(author) ? PostsApi.Erased.ALL_ROWS : PostsApi.Erased.EVERYTHING;
        });
    }

    /** Waits for rows that are locked, where an expiry would pass over them: none may be left. */
    private JdbcClient.StatementSpec delete(Rows rows, UserId author, String returning) {
        return jdbc.sql(
                        "delete from %1$s where ctid = any(array(select ctid from %1$s where %2$s limit ? for update)) %3$s"
                                .formatted(rows.table(), rows.condition(), returning))
                .params(author.value(), BATCH);
    }
}
