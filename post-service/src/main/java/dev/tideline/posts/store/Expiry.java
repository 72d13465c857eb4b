package dev.tideline.posts.store;

import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Deletes old rows a batch at a time, so that no transaction is long and replicas do not wait for one another. */
@Component
public class Expiry {
    private static final int BATCH = 5_000;

    private final JdbcClient jdbc;

    Expiry(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public void deleteOlderThan(int days, String table, String column) {
        String sql = """
                delete from %1$s where ctid = any(array(
                    select ctid from %1$s where %2$s < now() - make_interval(days => ?) limit ? for update skip locked))
                """.formatted(table, column);
        int deleted;
        do {
            deleted = jdbc.sql(sql).params(days, BATCH).update();
        } while (deleted == BATCH);
    }
}
