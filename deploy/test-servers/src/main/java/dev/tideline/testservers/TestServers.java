package dev.tideline.testservers;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicInteger;
import org.apiguardian.api.API;

/**
 * The servers of one test JVM. Each starts on a free port when it is first asked for, and ends with the JVM, after
 * its clients' shutdown hooks have run. Kafka and Redis are shared by all tests, so use keys and topics of your own.
 *
 * <p>They are child processes, or containers if the build is run with {@code -Dtestcontainers}.
 */
public final class TestServers {
    private static final ServerSource SOURCE =
            Boolean.getBoolean("testcontainers") ? new Containers() : new ChildProcesses();
    private static final Once<Database> POSTGRES = new Once<>(SOURCE::startPostgres);
    private static final Once<String> KAFKA = new Once<>(SOURCE::startKafka);
    private static final Once<String> REDIS = new Once<>(SOURCE::startRedis);
    private static final AtomicInteger DATABASES = new AtomicInteger();

    private TestServers() {}

    /** A database, by its JDBC URL. */
    public record Database(String url, String username, String password) {}

    /** A new, empty database. */
    public static Database newDatabase() {
        Database first = POSTGRES.get();
        String name = "test_" + DATABASES.incrementAndGet();
        try (Connection connection = DriverManager.getConnection(first.url(), first.username(), first.password());
                Statement statement = connection.createStatement()) {
            statement.execute("create database " + name);
        } catch (SQLException e) {
            throw new IllegalStateException("The database " + name + " could not be created", e);
        }
        String server = first.url().substring(0, first.url().lastIndexOf('/'));
        return new Database(server + "/" + name, first.username(), first.password());
    }

    public static String kafkaBootstrapServers() {
        return KAFKA.get();
    }

    /** As {@code redis://host:port}. */
    public static String redisUrl() {
        return REDIS.get();
    }

    /** The address of a new, empty server, which no other test uses. */
    @API(status = INTERNAL)
    public static String newRedis() {
        return SOURCE.startRedis();
    }
}
