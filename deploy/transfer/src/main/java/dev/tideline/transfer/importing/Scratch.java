package dev.tideline.transfer.importing;

import dev.tideline.transfer.report.CannotGoOn;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;

/**
 * A temporary SQLite database, for all that an import must remember and that grows with the files. SQLite keeps a fixed
 * amount of it in memory, and the rest in a file without a name, which vanishes even if the process is killed.
 */
final class Scratch implements AutoCloseable {
    private static final int CACHE_KIB = 16 * 1024;

    interface Mapper<T> {
        T map(ResultSet row) throws SQLException;
    }

    private final Connection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();

    Scratch() {
        SQLiteConfig config = new SQLiteConfig();
        config.setJournalMode(SQLiteConfig.JournalMode.OFF);
        config.setTempStore(SQLiteConfig.TempStore.FILE);
        config.setCacheSize(-CACHE_KIB);
        config.setGetGeneratedKeys(false);
        try {
            connection = config.createConnection("jdbc:sqlite:");
            connection.setAutoCommit(false);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Returns how many rows it changed. */
    int update(String sql, @Nullable Object... arguments) {
        try {
            return prepare(sql, arguments).executeUpdate();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    <T> Optional<T> first(String sql, Mapper<T> mapper, Object... arguments) {
        try (ResultSet rows = prepare(sql, arguments).executeQuery()) {
            return rows.next() ? Optional.of(mapper.map(rows)) : Optional.empty();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    <T> void forEach(String sql, Mapper<T> mapper, Consumer<T> action) {
        try (ResultSet rows = prepare(sql).executeQuery()) {
            while (rows.next()) {
                action.accept(mapper.map(rows));
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private PreparedStatement prepare(String sql, @Nullable Object... arguments) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            statements.put(sql, statement);
        }
        for (int index = 0; index < arguments.length; index++) {
            statement.setObject(index + 1, arguments[index]);
        }
        return statement;
    }

    private static CannotGoOn failure(SQLException cause) {
        return new CannotGoOn(
                "Cannot keep notes in a temporary file: " + cause.getMessage()
                        + ". Set TMPDIR to a folder that has room and allows programs to run.",
                cause);
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(e);
        }
    }
}
