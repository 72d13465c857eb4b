package dev.tideline.follows.transfer;

import dev.tideline.follows.relations.Relation;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * An import makes large tables of empty ones within seconds, and autovacuum looks only once a minute. Until then each
 * connection keeps the plans that it made for the small table, so the check of one foreign key may read every user.
 * Analyzing a table ends those plans, also for the requests that are served meanwhile.
 */
@Component
class PlannerStatistics {
    private static final String[] TABLES = Stream.concat(
                    Stream.of("users"), Stream.of(Relation.values()).map(Relation::table))
            .toArray(String[]::new);

    private final JdbcClient jdbc;

    PlannerStatistics(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Analyzes the tables that have doubled since they last were, unless somebody else is at it. */
    void refresh() {
        jdbc.sql("""
                        select name from unnest(?) as name join pg_class on oid = cast(name as regclass)
                        where pg_relation_size(oid) / cast(current_setting('block_size') as integer) > 2 * relpages
                        """)
                .param(TABLES)
                .query((row, number) -> row.getString(1))
                .list()
                .forEach(table -> jdbc.sql("analyze (skip_locked) " + table).update());
    }
}
