package dev.tideline.bench.stack;

import dev.tideline.bench.data.Posting;
import dev.tideline.bench.data.Texts;
import dev.tideline.bench.data.Users;
import dev.tideline.local.stack.Service;
import java.util.Arrays;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;

/** What a run does to the services' tables behind their backs, once the data is loaded. */
public final class Databases {
    private final JdbcTemplate people;
    private final JdbcTemplate posts;

    public Databases(BenchStack stack) {
        this.people = new JdbcTemplate(stack.databaseOf(Service.FOLLOW_SERVICE));
        this.posts = new JdbcTemplate(stack.databaseOf(Service.POST_SERVICE));
    }

    /** Takes back what earlier runs have posted. */
    public void deletePostsAbove(long id) {
        posts.execute("truncate idempotency_keys");
        if (posts.update("delete from posts where id > ?", id) > 0) {
            posts.execute("vacuum posts");
        }
    }

    /** Takes back these readers' follows beyond the {@code loaded} ones, and the versions that those have raised. */
    public void undoFollowsBy(int[] readers, long loaded) {
        people.update("delete from outbox");
        people.update("""
                with gone as (delete from follows where user_id = any(?) and position > ? returning target_id)
                update users set followers = followers - lost
                from (select target_id, count(*) as lost from gone group by target_id) as targets
                where id = target_id
                """, idsOf(readers), loaded);
        people.update("""
                update users set following = kept, graph_version = kept, follow_version = kept
                from (select reader, (select count(*) from follows where user_id = reader) as kept
                      from unnest(?::bigint[]) as reader) as readers
                where id = reader and graph_version <> kept
                """, (Object) idsOf(readers));
    }

    /** The oldest first. A deleted post comes without its content. */
    public List<Posting> postsAbove(long id) {
        return posts.query(
                "select id, author_id, coalesce(text, ''), link from posts where id > ? order by id",
                (row, number) -> new Posting(
                        row.getLong(1),
                        Users.numberOf(row.getLong(2)),
                        new Texts.Content(row.getString(3), row.getString(4))),
                id);
    }

    public void setPulled(int[] authors) {
        people.update("""
                with wanted as (select unnest(?::bigint[]) as id),
                removed as (delete from pulled_authors where user_id not in (select id from wanted))
                insert into pulled_authors (user_id) select id from wanted on conflict do nothing
                """, (Object) idsOf(authors));
    }

    /** Says whose feeds the workers are to rebuild when Redis is next emptied. */
    public void setRecentReaders(int[] readers) {
        people.update("delete from last_reads");
        people.update(
                "insert into last_reads (user_id, read_at) select unnest(?::bigint[]), now() on conflict do nothing",
                (Object) idsOf(readers));
    }

    private static long[] idsOf(int[] users) {
        return Arrays.stream(users).mapToLong(user -> Users.id(user).value()).toArray();
    }
}
