package dev.tideline.follows.feeds;

import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.people.Viewer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Reads the facts about readers that feeds need: whom they follow, block and mute, and what they hide. Each answer
 * comes from one statement, so that a version and the followees beside it are of the same moment.
 */
@Component
class Viewers {
    private final JdbcClient jdbc;

    Viewers(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    List<Viewer> findWhole(Set<Identity> identities) {
        return find(identities, Integer.MAX_VALUE).stream()
                .filter(viewer -> !viewer.isSuspended())
                .toList();
    }

    /** Reads one blocker more than a viewer may list, which shows that there are too many. */
    List<Viewer> findBounded(Set<Identity> identities) {
        return find(identities, Viewer.MOST_BLOCKERS + 1).stream()
                .map(Viewer::bounded)
                .toList();
    }

    Set<UserId> blockers(UserId blocked, Set<UserId> among) {
        return jdbc.sql("""
                select other from unnest(cast(? as bigint[])) as other,
                    lateral (select from blocks where user_id = other and target_id = ? limit 1) as block
                """)
                .param(UserId.toArray(among))
                .param(blocked.value())
                .query((row, number) -> new UserId(row.getLong(1)))
                .set();
    }

    /** The range and its order keep Postgres to the index, also when most of all blocks are of one user. */
    private List<Viewer> find(Set<Identity> identities, int mostBlockers) {
        return jdbc.sql("""
                select identity, id, follow_version, suspensions.position is not null as is_suspended,
                       array(select target_id from follows where user_id = users.id) as followees,
                       array(select target_id from blocks where user_id = users.id) as blocking,
                       array(select user_id from blocks where target_id between users.id and users.id
                             order by target_id limit %d) as blocked_by,
                       array(select target_id from mutes where user_id = users.id) as muted,
                       array(select target_id from hidden_posts where user_id = users.id) as hidden
                from unnest(cast(? as text[])) as asked (identity)
                left join users using (identity) left join suspensions using (identity)
                where id is not null or suspensions.position is not null
                """.formatted(mostBlockers))
                .param(identities.stream().map(Identity::digest).toArray(String[]::new))
                .query((row, number) -> row.getBoolean("is_suspended")
                        ? Viewer.suspended(new Identity(row.getString("identity")))
                        : new Viewer(
                                new Identity(row.getString("identity")),
                                new UserId(row.getLong("id")),
                                row.getLong("follow_version"),
                                ids(row, "followees", UserId::new),
                                ids(row, "blocking", UserId::new),
                                ids(row, "blocked_by", UserId::new),
                                ids(row, "muted", UserId::new),
                                ids(row, "hidden", PostId::new)))
                .list();
    }

    /** An unknown user follows nobody. */
    List<PeopleApi.Followees> followeesOfEach(List<UserId> readers) {
        return jdbc.sql("""
                select coalesce((select graph_version from users where id = reader), 0) as graph_version,
                       array(select target_id from follows where user_id = reader) as followees
                from unnest(cast(? as bigint[])) with ordinality as asked (reader, place)
                order by place
                """)
                .param(UserId.toArray(readers))
                .query((row, number) ->
                        new PeopleApi.Followees(row.getLong("graph_version"), ids(row, "followees", UserId::new)))
                .list();
    }

    Set<UserId> mutuals(UserId reader, Set<UserId> among) {
        return jdbc.sql("""
                select other from unnest(cast(:among as bigint[])) as other
                where exists (select from follows where user_id = other and target_id = :reader)
                  and exists (select from follows where user_id = :reader and target_id = other)
                """)
                .param("among", UserId.toArray(among))
                .param("reader", reader.value())
                .query((row, number) -> new UserId(row.getLong(1)))
                .set();
    }

    private static <T> Set<T> ids(ResultSet row, String column, Function<Long, T> id) throws SQLException {
        return Stream.of((Long[]) row.getArray(column).getArray()).map(id).collect(Collectors.toSet());
    }
}
