package dev.tideline.servers.postgres;

import dev.tideline.servers.process.Command;
import dev.tideline.servers.process.Server;
import dev.tideline.servers.process.Signal;
import dev.tideline.servers.process.StartException;
import dev.tideline.servers.programs.ProgramCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/** A durable PostgreSQL server in UTF-8, with one superuser who needs a password. */
public final class Postgres implements Server {
    public static final String USER = "tideline";

    private static final String WRONG_PASSWORD = "28P01";
    private static final Map<String, String> PLAIN_LOCALE = Map.of("LC_ALL", "C");

    private final Path data;
    private final int port;
    private final String password;
    private final ProgramCache cache;
    private final Account account;

    public Postgres(Path data, int port, String password, ProgramCache cache) {
        this(data, port, password, cache, Account.choose());
    }

    Postgres(Path data, int port, String password, ProgramCache cache, Account account) {
        this.data = data.toAbsolutePath();
        this.port = port;
        this.password = password;
        this.cache = cache;
        this.account = account;
    }

    @Override
    public String name() {
        return "postgres";
    }

    @Override
    public int port() {
        return port;
    }

    public String jdbcUrl(String database) {
        return "jdbc:postgresql://%s:%s/%s".formatted(HOST, port, database);
    }

    @Override
    public Command prepare() throws IOException {
        Path binaries = PostgresBinaries.in(cache);
        if (!Files.isDirectory(data)) {
            initialize(binaries);
        }
        account.takeOver(data);
        return run(binaries.resolve("postgres"))
                .with("-D", data.toString(), "-h", HOST, "-p", Integer.toString(port))
                .with("-c", "unix_socket_directories=", "-c", "max_connections=200")
                .with("-c", "fsync=on", "-c", "synchronous_commit=on");
    }

    @Override
    public boolean isReady() {
        try (Connection connection = connect()) {
            return connection.isValid(1);
        } catch (SQLException e) {
            if (WRONG_PASSWORD.equals(e.getSQLState())) {
                throw new StartException("The database in %s was made with another password.".formatted(data), e);
            }
            return false;
        }
    }

    /** TERM would wait for every client to leave. */
    @Override
    public Signal stopSignal() {
        return Signal.INT;
    }

    @Override
    public Signal abortSignal() {
        return Signal.QUIT;
    }

    public void createDatabaseIfMissing(String name) {
        try (Connection connection = connect();
                PreparedStatement lookUp = connection.prepareStatement("select from pg_database where datname = ?");
                Statement create = connection.createStatement()) {
            lookUp.setString(1, name);
            try (ResultSet found = lookUp.executeQuery()) {
                if (!found.next()) {
                    create.execute("create database " + create.enquoteIdentifier(name, true));
                }
            }
        } catch (SQLException e) {
            throw new StartException("The database %s could not be created: %s".formatted(name, e.getMessage()), e);
        }
    }

    /** Works in a folder beside the real one, so that an interrupted first start leaves no half-made database. */
    private void initialize(Path binaries) throws IOException {
        Path draft = Files.createDirectories(data.resolveSibling(data.getFileName() + ".draft"));
        PathUtils.cleanDirectory(draft);
        Path passwordFile = Files.writeString(Files.createTempFile(draft, "password", ""), password);
        Path cluster = draft.resolve("cluster");
        account.takeOver(draft);
        run(binaries.resolve("initdb"))
                .with("--pgdata=" + cluster, "--encoding=UTF8", "--no-locale")
                .with("--username=" + USER, "--pwfile=" + passwordFile, "--auth=scram-sha-256")
                .run();
        Files.move(cluster, data, StandardCopyOption.ATOMIC_MOVE);
        PathUtils.deleteDirectory(draft);
    }

    private Command run(Path program) {
        return account.launcher().with(program.toString()).withEnvironment(PLAIN_LOCALE);
    }

    private Connection connect() throws SQLException {
        return DriverManager.getConnection(jdbcUrl("postgres") + "?socketTimeout=60", USER, password);
    }
}
