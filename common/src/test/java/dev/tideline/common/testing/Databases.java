package dev.tideline.common.testing;

import com.zaxxer.hikari.HikariDataSource;
import dev.tideline.testservers.TestServers;
import org.flywaydb.core.Flyway;

public final class Databases {
    private Databases() {}

    /** A new database with this module's tables. */
    public static HikariDataSource migrated() {
        TestServers.Database database = TestServers.newDatabase();
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(database.url());
        pool.setUsername(database.username());
        pool.setPassword(database.password());
        Flyway.configure().dataSource(pool).load().migrate();
        return pool;
    }
}
