package dev.tideline.follows.directory;

import dev.tideline.common.ids.Ids;
import dev.tideline.common.problems.Problem;
import dev.tideline.follows.relations.Relation;
import dev.tideline.follows.users.User;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Pages through relations, newest first. Those with a deleted account are left out until they are erased. */
@Component
class Lists {
    /** @param below the position at which the previous page ended */
    record Range(long below, int limit) {
        static Range of(@Nullable String cursor, int limit) {
            try {
                return new Range(cursor == null || cursor.isEmpty() ? Long.MAX_VALUE : Ids.parse(cursor), limit);
            } catch (NumberFormatException e) {
                throw Problem.badField("cursor", Problem.Flaw.INVALID, "must be the next of an earlier page");
            }
        }
    }

    record Page(List<Long> ids, @Nullable String next) {}

    private record Row(long id, long position) {}

    private final JdbcClient jdbc;

    Lists(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    Page followers(User me, User author, Range range) {
        return page(me, author, range, """
                select user_id as id, position from follows
                where target_id = :owner
                  and not exists (select from blocks where user_id = follows.user_id and target_id = :me)
                """);
    }

    Page following(User me, User reader, Range range) {
        return page(me, reader, range, """
                select target_id as id, position from follows
                where user_id = :owner
                  and not exists (select from blocks where user_id = follows.target_id and target_id = :me)
                """);
    }

    /** Also lists those who block me, or I could not undo my own choice. */
    Page own(User me, Relation relation, Range range) {
        return page(
                me, me, range, "select target_id as id, position from " + relation.table() + " where user_id = :owner");
    }

    private Page page(User me, User owner, Range range, String select) {
        List<Row> rows = jdbc.sql("""
select id, position from (%s) as listed
where position < :below and not exists (select from users where id = listed.id and deleted_at is not null)
order by position desc limit :count
""".formatted(select))
                .param("me", me.id())
                .param("owner", owner.id())
                .param("below", range.below())
                .param("count", range.limit() + 1)
                .query(Row.class)
                .list();
        return new Page(
                rows.stream().limit(range.limit()).map(Row::id).toList(),
                rows.size() > range.limit()
                        ? Long.toString(rows.get(range.limit() - 1).position())
                        : null);
    }
}
