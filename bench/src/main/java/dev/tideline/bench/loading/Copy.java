package dev.tideline.bench.loading;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tideline.bench.Progress;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Writes rows in the binary format of COPY, which needs no escaping and which Postgres need not parse. */
final class Copy implements AutoCloseable {
    private static final byte[] SIGNATURE = "PGCOPY\n\377\r\n\0".getBytes(ISO_8859_1);
    private static final Instant POSTGRES_EPOCH = Instant.parse("2000-01-01T00:00:00Z");
    private static final int LARGEST_ROW = 1 << 13;
    private static final short END = -1;
    private static final int NULL = -1;

    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 18);
    private final CopyIn in;
    private final short columns;
    private final Progress progress;
    private int rowsInBuffer;

    /** The table must have been made or emptied in this transaction, so that its rows can be frozen at once. */
    Copy(Connection connection, String table, long rows, String... columns) throws SQLException {
        this.in = connection
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("copy %s (%s) from stdin (format binary, freeze)".formatted(table, String.join(", ", columns)));
        this.columns = (short) columns.length;
        this.progress = new Progress("rows of " + table, rows);
        buffer.put(SIGNATURE).putInt(0).putInt(0);
    }

    Copy row() throws SQLException {
        if (buffer.remaining() < LARGEST_ROW) {
            flush();
        }
        rowsInBuffer++;
        buffer.putShort(columns);
        return this;
    }

    Copy bigint(long value) {
        buffer.putInt(Long.BYTES).putLong(value);
        return this;
    }

    Copy integer(int value) {
        buffer.putInt(Integer.BYTES).putInt(value);
        return this;
    }

    Copy time(Instant value) {
        return bigint(ChronoUnit.MICROS.between(POSTGRES_EPOCH, value));
    }

    Copy text(@Nullable String value) {
        if (value == null) {
            buffer.putInt(NULL);
        } else {
            byte[] bytes = value.getBytes(UTF_8);
            buffer.putInt(bytes.length).put(bytes);
        }
        return this;
    }

    @Override
    public void close() throws SQLException {
        buffer.putShort(END);
        flush();
        in.endCopy();
    }

    private void flush() throws SQLException {
        in.writeToCopy(buffer.array(), 0, buffer.position());
        buffer.clear();
        progress.advance(rowsInBuffer);
        rowsInBuffer = 0;
    }
}
