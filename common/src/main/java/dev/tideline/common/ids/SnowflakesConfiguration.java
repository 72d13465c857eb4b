package dev.tideline.common.ids;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.SQLException;
import java.time.Clock;
import javax.sql.DataSource;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Gives a service with a database its source of IDs. */
@Configuration(proxyBeanMethods = false)
public class SnowflakesConfiguration {

    /**
     * A connection of the lease's own. IDs are taken inside transactions: a renewal must neither be rolled back with
     * one, nor wait for a pool that they have emptied.
     */
    @Bean(defaultCandidate = false)
    HikariDataSource leaseConnection(DataSource mainPool) throws SQLException {
        HikariConfig config = new HikariConfig();
        mainPool.unwrap(HikariDataSource.class).copyStateTo(config);
        config.setPoolName("worker-lease");
        config.setMaximumPoolSize(1);
        config.setMinimumIdle(1);
        return new HikariDataSource(config);
    }

    @Bean
    @DependsOnDatabaseInitialization
    Snowflakes snowflakes(@Qualifier("leaseConnection") DataSource connection, Clock clock) {
        return new Snowflakes(new WorkerLeases(JdbcClient.create(connection)), clock);
    }
}
