package dev.tideline.transfer.rows;

import static java.util.Objects.requireNonNull;
import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.transfer.report.Words;
import org.apiguardian.api.API;

/** Rejects one row. The message is the reason in the rejects file. */
@API(status = INTERNAL)
public final class BadRow extends RuntimeException {
    BadRow(String reason) {
        super(reason, null, false, false);
    }

    BadRow(Column column, String value, String problem) {
        this("%s is %s, %s.".formatted(column, Words.quoted(value), problem));
    }

    public String reason() {
        return requireNonNull(getMessage());
    }
}
