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
        if (posts.update("delete from posts where id > ?", id) > 0) {
            posts.execute("vacuum posts");
        }
    }

    /** The oldest first. */
    public List<Posting> postsAbove(long id) {
        return posts.query(
                "select id, author_id, text, link from posts where id > ? order by id",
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
