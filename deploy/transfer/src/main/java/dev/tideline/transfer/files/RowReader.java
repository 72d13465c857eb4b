package dev.tideline.transfer.files;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.transfer.report.Terminal;
import dev.tideline.transfer.rows.RawRow;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** The rows of one file. It throws {@code CannotGoOn} when it can no longer tell where a row starts. */
@API(status = INTERNAL)
public abstract class RowReader implements AutoCloseable {
    final InputFile file;
    final Text text;
    final Terminal terminal;

    RowReader(InputFile file, Text text, Terminal terminal) {
        this.file = file;
        this.text = text;
        this.terminal = terminal;
    }

    /** The next row that is not empty, or null at the end. */
    public abstract @Nullable RawRow next();

    /** How much of the file has been read, from 0 to 1. */
    public double share() {
        return text.share();
    }

    @Override
    public void close() {
        text.close();
    }
}
