package dev.tideline.posts.erasure;

import dev.tideline.common.events.Event;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.outbox.Changes;
import dev.tideline.common.posts.PostsApi;
import dev.tideline.posts.images.Images;
import dev.tideline.posts.store.ErasedAuthors;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Works in short transactions, each of which may be repeated. It goes by the account's ID, which is never reused. */
@Component
public class Erasure {
    private static final int BATCH = 500;

    /** Besides his posts, the rows that belong to an author. */
    private static final List<String> OTHER_ROWS = List.of(
            "posts where author_id = :author and deleted_at is not null",
            "plain_reposts where author_id = :author",
            "idempotency_keys where user_id = :author");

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
            List<Long> posts = jdbc.sql(
                            deletion("posts where author_id = :author and deleted_at is null") + " returning id")
                    .param("author", author.value())
                    .query(Long.class)
                    .list();
            posts.forEach(id -> outbox.add(new Event.PostChanged(new PostId(id))));
            int others = OTHER_ROWS.stream()
                    .mapToInt(rows -> jdbc.sql(deletion(rows))
                            .param("author", author.value())
                            .update())
                    .sum();
            if (!posts.isEmpty() || others > 0) {
                return PostsApi.Erased.SOME_ROWS;
            }
            return images.releaseAllOf(author) ? PostsApi.Erased.ALL_ROWS : PostsApi.Erased.EVERYTHING;
        });
    }

    private static String deletion(String rows) {
        String table = rows.substring(0, rows.indexOf(' '));
        return "delete from %s where ctid = any(array(select ctid from %s limit %d for update))"
                .formatted(table, rows, BATCH);
    }
}
