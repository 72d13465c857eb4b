package dev.tideline.follows.relations;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.visibility.Standing;
import dev.tideline.common.visibility.Visibility;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apiguardian.api.API;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Adds thousands of relations in a few statements, and leaves the tables as {@link Relations} would, one request after
 * another. The caller holds the rows of all the users, from before {@link #judge} until {@link #add} has committed.
 */
@API(status = INTERNAL)
@Component
public class RelationBatches {
    public record Edge(long user, long target) {
        private Edge reversed() {
            return new Edge(/* user= */ target, /* target= */ user);
        }
    }

    public enum Verdict {
        NEW,
        EXISTING,
        BLOCKED,
        OVER_LIMIT
    }

    private record Facts(boolean isStored, boolean follows, boolean blocks, boolean isBlocked) {
        boolean allowFollow() {
            return Visibility.mayFollow(new Standing(false, false, false, blocks, isBlocked, false, false));
        }
    }

    private static final String EDGES = "unnest(cast(:users as bigint[]), cast(:targets as bigint[]))"
            + " with ordinality as edge (source, target, place)";

    private final JdbcClient jdbc;
    private final RelationLimits limits;

    RelationBatches(JdbcClient jdbc, RelationLimits limits) {
        this.jdbc = jdbc;
        this.limits = limits;
    }

    /** What would become of each edge, if they were added in this order. */
    public List<Verdict> judge(Relation relation, List<Edge> edges) {
        List<Facts> facts = factsOf(relation, edges);
        Map<Long, Integer> counts = countsOf(relation, edges);
        Set<Edge> accepted = new HashSet<>();
        List<Verdict> verdicts = new ArrayList<>();
        for (int i = 0; i < edges.size(); i++) {
            Edge edge = edges.get(i);
            boolean isGranted = relation == Relation.REQUEST && facts.get(i).follows();
            if (facts.get(i).isStored() || isGranted || accepted.contains(edge)) {
                verdicts.add(Verdict.EXISTING);
            } else if ((relation == Relation.FOLLOW || relation == Relation.REQUEST)
                    && !facts.get(i).allowFollow()) {
                verdicts.add(Verdict.BLOCKED);
            } else if (counts.getOrDefault(edge.user(), 0) >= limits.relations()) {
                verdicts.add(Verdict.OVER_LIMIT);
            } else {
                verdicts.add(Verdict.NEW);
                accepted.add(edge);
                counts.merge(edge.user(), 1, Integer::sum);
            }
        }
        return verdicts;
    }

    /** Such as "10000 follows". */
    public String limitOf(Relation relation) {
        return limits.inWords(relation);
    }

    /**
     * Stores edges that were judged to be new, and returns the users who now see something else. Asks for no refill: a
     * follow version does that at the next read.
     */
    public List<UserId> add(Relation relation, List<Edge> edges) {
        sql(
                        "insert into %s (user_id, target_id) select source, target from %s order by place"
                                .formatted(relation.table(), EDGES),
                        edges)
                .update();
        return switch (relation) {
            case FOLLOW -> {
                dropRequests(edges);
                countFollows(edges, +1);
                yield distinct(edges, Edge::user);
            }
            case BLOCK -> {
                List<Edge> bothWays = edges.stream()
                        .flatMap(edge -> Stream.of(edge, edge.reversed()))
                        .toList();
                dropRequests(bothWays);
                endFollows(bothWays);
                yield distinct(bothWays, Edge::user);
            }
            case REQUEST -> List.of();
            case MUTE, HIDE -> distinct(edges, Edge::user);
        };
    }

    private List<Facts> factsOf(Relation relation, List<Edge> edges) {
        return sql("""
                select exists (select from %s where user_id = source and target_id = target),
                       exists (select from follows where user_id = source and target_id = target),
                       exists (select from blocks where user_id = source and target_id = target),
                       exists (select from blocks where user_id = target and target_id = source)
                from %s order by place
                """.formatted(relation.table(), EDGES), edges)
                .query((row, number) ->
                        new Facts(row.getBoolean(1), row.getBoolean(2), row.getBoolean(3), row.getBoolean(4)))
                .list();
    }

    /** How many each user has. Follows are by far the most, and her row has their number. */
    private Map<Long, Integer> countsOf(Relation relation, List<Edge> edges) {
        String count = relation == Relation.FOLLOW
                ? "following"
                : "(select count(*) from " + relation.table() + " where user_id = users.id)";
        Map<Long, Integer> counts = new HashMap<>();
        jdbc.sql("select id, " + count + " from users where id = any(?)")
                .param(UserId.toArray(distinct(edges, Edge::user)))
                .query(row -> {
                    counts.put(row.getLong(1), row.getInt(2));
                });
        return counts;
    }

    private void dropRequests(List<Edge> edges) {
        sql(
                        "delete from follow_requests using %s where user_id = source and target_id = target"
                                .formatted(EDGES),
                        edges)
                .update();
    }

    private void endFollows(List<Edge> edges) {
        List<Edge> ended = sql("""
                delete from follows using %s where user_id = source and target_id = target returning user_id, target_id
                """.formatted(EDGES), edges)
                .query((row, number) -> new Edge(row.getLong(1), row.getLong(2)))
                .list();
        countFollows(ended, -1);
    }

    /** Moves the counts and the versions as {@link Follows} does, but straight in the rows, since all of them are held. */
    private void countFollows(List<Edge> follows, int change) {
        sql("""
                update users
                set followers = followers + :change * as_author,
                    following = following + :change * as_reader,
                    graph_version = graph_version + as_reader,
                    follow_version = case when :change > 0 and as_reader > 0
                                          then graph_version + as_reader else follow_version end
                from (select person, sum(reads) as as_reader, sum(1 - reads) as as_author
                      from %s, lateral (values (source, 1), (target, 0)) as ends (person, reads)
                      group by person) as totals
                where id = person
                """.formatted(EDGES), follows).param("change", change).update();
    }

    private JdbcClient.StatementSpec sql(String statement, List<Edge> edges) {
        return jdbc.sql(statement)
                .param("users", edges.stream().mapToLong(Edge::user).toArray())
                .param("targets", edges.stream().mapToLong(Edge::target).toArray());
    }

    private static List<UserId> distinct(List<Edge> edges, ToLongFunction<Edge> end) {
        return UserId.listOf(edges.stream().mapToLong(end).distinct().toArray());
    }
}
