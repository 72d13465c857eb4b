package dev.tideline.posts.store;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.posts.Post;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.springframework.data.jdbc.core.JdbcAggregateOperations;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

@Component
public class Posts {
    private static final int DAYS_A_DELETED_ROW_STAYS = 30;

    private final Expiry expiry;
    private final JdbcAggregateOperations rows;
    private final JdbcClient jdbc;

    Posts(JdbcAggregateOperations rows, JdbcClient jdbc, Expiry expiry) {
        this.expiry = expiry;
        this.rows = rows;
        this.jdbc = jdbc;
    }

    public void add(Post post) {
        rows.insert(PostRow.of(post));
    }

    /** Empty for a deleted post. */
    public Optional<Post> find(PostId id) {
        return findAll(Set.of(id)).stream().findAny();
    }

    List<Post> findAll(Set<PostId> ids) {
        return rows.findAllById(ids.stream().map(PostId::value).toList(), PostRow.class).stream()
                .filter(row -> row.deletedAt() == null)
                .map(PostRow::toPost)
                .toList();
    }

    /** Also knows the author of a deleted post. */
    public Optional<UserId> authorOf(PostId id) {
        return Optional.ofNullable(rows.findById(id.value(), PostRow.class)).map(row -> new UserId(row.authorId()));
    }

    public void delete(PostId id) {
        jdbc.sql("update posts set deleted_at = now(), text = null, link = null where id = ? and deleted_at is null")
                .param(id.value())
                .update();
    }

    @Scheduled(initialDelay = 1, fixedDelay = 60, timeUnit = TimeUnit.SECONDS)
    void forgetDeleted() {
        expiry.deleteOlderThan(DAYS_A_DELETED_ROW_STAYS, "posts", "deleted_at");
    }
}
