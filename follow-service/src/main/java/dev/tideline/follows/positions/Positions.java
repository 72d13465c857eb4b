package dev.tideline.follows.positions;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.outbox.LockWaits;
import dev.tideline.common.problems.Problem;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Stores how far each user has read. No page depends on a position, so a change sends no event and invalidates nothing.
 */
@API(status = INTERNAL)
@Component
public class Positions {
    /** One user's position. */
    @API(status = INTERNAL)
    public record Entry(UserId user, Position position) {}

    private final LockWaits waits;
    private final JdbcClient jdbc;

    Positions(LockWaits waits, JdbcClient jdbc) {
        this.waits = waits;
        this.jdbc = jdbc;
    }

    /** Leaves out the users who have none. */
    public List<Entry> of(Collection<UserId> users) {
        return jdbc.sql("select user_id, at, seen from positions where user_id = any(?)")
                .param(UserId.toArray(users))
                .query(Positions::read)
                .list();
    }

    public List<Entry> after(long user, int count) {
        return jdbc.sql("select user_id, at, seen from positions where user_id > ? order by user_id limit ?")
                .params(user, count)
                .query(Positions::read)
                .list();
    }

    /** One statement decides, so {@code seen} cannot go down however her devices race. */
    Position save(UserId user, Position sent, boolean keepsAt) {
        return waits.commit(outbox -> waits.briefly(() -> jdbc.sql("""
                        insert into positions as saved (user_id, at, seen)
                        select id, cast(:at as bigint), cast(:seen as bigint) from users
                        where id = :user and deleted_at is null for key share
                        on conflict (user_id) do update
                        set at = case when :keepsAt then saved.at else excluded.at end,
                            seen = greatest(saved.seen, excluded.seen)
                        returning user_id, at, seen
                        """)
                        .param("user", user.value())
                        .param("at", valueOf(sent.at()))
                        .param("seen", valueOf(sent.seen()))
                        .param("keepsAt", keepsAt)
                        .query(Positions::read)
                        .optional()))
                .orElseThrow(Problem::profileRequired)
                .position();
    }

    /** Gives a position to those who have none, and returns how many they were. Their rows must be held. */
    public int addMissing(List<Entry> entries) {
        return jdbc.sql(
                        "insert into positions (user_id, at, seen) select * from unnest(?, ?, ?) on conflict do nothing")
                .param(entries.stream().mapToLong(entry -> entry.user().value()).toArray())
                .param(entries.stream()
                        .map(entry -> valueOf(entry.position().at()))
                        .toArray(Long[]::new))
                .param(entries.stream()
                        .map(entry -> valueOf(entry.position().seen()))
                        .toArray(Long[]::new))
                .update();
    }

    public void forget(UserId user) {
        jdbc.sql("delete from positions where user_id = ?").param(user.value()).update();
    }

    private static @Nullable Long valueOf(@Nullable PostId id) {
        return id == null ? null : id.value();
    }

    private static Entry read(ResultSet row, int number) throws SQLException {
        return new Entry(new UserId(row.getLong("user_id")), new Position(idIn(row, "at"), idIn(row, "seen")));
    }

    private static @Nullable PostId idIn(ResultSet row, String column) throws SQLException {
        Long id = row.getObject(column, Long.class);
        return id == null ? null : new PostId(id);
    }
}
