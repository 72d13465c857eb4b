package dev.tideline.transfer.files;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.transfer.rows.RawRow;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** The rows of one file. It throws {@code CannotGoOn} when it can no longer tell where a row starts. */
@API(status = INTERNAL)
public interface RowReader extends AutoCloseable {
    /** The next row that is not empty, or null at the end. */
    @Nullable
    RawRow next();

    /** How much of the file has been read, from 0 to 1. */
    double share();

    @Override
    void close();
}
