package dev.tideline.common.transfer;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.util.List;
import org.apiguardian.api.API;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Has Postgres analyze a table while an import fills it. An import makes large tables of empty ones within seconds, and
 * autovacuum looks only once a minute. Until then each connection keeps the plans that it made for the small table, so
 * a look-up of one row may read them all. Analyzing a table ends those plans, also for the requests that are served
 * meanwhile.
 */
@API(status = INTERNAL)
@Component
public final class PlannerStatistics {
    private final JdbcClient jdbc;

    PlannerStatistics(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Analyzes those of the tables that have doubled since they last were, unless somebody else is at it. */
    public void refresh(List<String> tables) {
        jdbc.sql("""
                select name from unnest(?) as name join pg_class on oid = cast(name as regclass)
                where pg_relation_size(oid) / cast(current_setting('block_size') as integer) > 2 * relpages
                """)
                .param(tables.toArray(String[]::new))
                .query((row, number) -> row.getString(1))
                .list()
                .forEach(table -> jdbc.sql("analyze (skip_locked) " + table).update());
    }
}
