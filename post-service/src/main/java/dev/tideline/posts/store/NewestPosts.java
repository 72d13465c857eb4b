package dev.tideline.posts.store;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.posts.PostsApi;
import dev.tideline.common.posts.Slice;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The one query behind every fill, and behind every page that Redis cannot give. */
@Component
public class NewestPosts {
    /**
     * First one index entry per author, his newest. Only the authors of the newest {@code count} of those can be in the
     * result, and only with posts no older than the last of them, so only their entries are read further. The cost
     * depends on the number of authors and on {@code count}, not on how much anybody has posted.
     *
     * <p>The author is matched with {@code any} and named in {@code order by} to leave the planner no other index. With
     * a plain {@code =} it may walk the primary key backwards, through everybody's posts, in search of a quiet author.
     */
    static final String SQL = """
            with heads as (
                select author, head.id
                from unnest(cast(:authors as bigint[])) as author,
                lateral (select id from posts
                         where author_id = any(array[author]) and deleted_at is null and id < :before and id > :after
                         order by author_id desc, id desc limit 1) as head
                order by head.id desc limit :count),
            cut as (
                select case when count(*) = :count then min(id) - 1 else :after end as id from heads)
            select post.id
            from heads, cut,
            lateral (select id from posts
                     where author_id = any(array[author]) and deleted_at is null and id <= heads.id and id > cut.id
                     order by author_id desc, id desc limit :count) as post
            order by post.id desc limit :count
            """;

    private final JdbcClient jdbc;

    NewestPosts(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public Slice find(PostsApi.Query query) {
        List<PostId> ids = jdbc.sql(SQL)
                .param("authors", UserId.toArray(query.authors()))
                .param("before", query.before().value())
                .param("after", query.after().value())
                .param("count", query.limit() + 1L)
                .query((row, number) -> new PostId(row.getLong(1)))
                .list();
        return new Slice(ids, query.after()).newest(query.limit());
    }
}
