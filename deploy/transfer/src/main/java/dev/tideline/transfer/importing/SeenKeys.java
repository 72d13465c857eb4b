package dev.tideline.transfer.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tideline.transfer.rows.Row;
import dev.tideline.transfer.rows.Table;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The subjects and external IDs that the files have had so far. */
final class SeenKeys {
    /** @param isSame whether it has the same values throughout */
    record Earlier(long line, boolean isSame) {}

    private final Scratch scratch;

    SeenKeys(Scratch scratch) {
        this.scratch = scratch;
        scratch.update("create table seen (kind, key, line, digest, primary key (kind, key)) without rowid");
    }

    /** Remembers the row, unless an earlier one has its key: then it returns that. */
    @Nullable
    Earlier add(Table table, String key, Row row) {
        long digest = UUID.nameUUIDFromBytes(row.json().getBytes(UTF_8)).getMostSignificantBits();
        if (scratch.update("insert or ignore into seen values (?, ?, ?, ?)", table.name(), key, row.line(), digest)
                == 1) {
            return null;
        }
        return scratch.first(
                        "select line, digest from seen where kind = ? and key = ?",
                        found -> new Earlier(found.getLong(1), found.getLong(2) == digest),
                        table.name(),
                        key)
                .orElseThrow();
    }
}
