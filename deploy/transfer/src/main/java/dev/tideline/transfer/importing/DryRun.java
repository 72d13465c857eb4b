package dev.tideline.transfer.importing;

import static java.util.stream.Collectors.joining;

import dev.tideline.transfer.admin.BatchResult;
import dev.tideline.transfer.rows.Column;
import dev.tideline.transfer.rows.Row;
import dev.tideline.transfer.rows.Table;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Stands in for what a real run would have stored by now. The server sees each batch of a dry run on its own. */
final class DryRun {
    private static final String HANDLES = "handles";

    private final Scratch scratch;

    DryRun(Scratch scratch) {
        this.scratch = scratch;
        scratch.update("create table stored (kind, key, line, primary key (kind, key)) without rowid");
    }

    /** Takes a row that the server has no objection to. Returns why an earlier row rules it out, if one does. */
    Optional<String> add(Table table, Row row) {
        Optional<String> clash = clashOf(table, row);
        if (clash.isEmpty()) {
            table.key().ifPresent(key -> store(table.name(), row.get(key), row));
            if (table == Table.USERS) {
                store(HANDLES, handleOf(row), row);
            } else if (table == Table.BLOCKS) {
                store(table.name(), pairOf(row), row);
            }
        }
        return clash;
    }

    BatchResult.Missing stillMissing(BatchResult.Missing missing) {
        return new BatchResult.Missing(
                notStored(Table.USERS, missing.users()), notStored(Table.POSTS, missing.posts()));
    }

    private Optional<String> clashOf(Table table, Row row) {
        return switch (table) {
            case USERS ->
                lineOf(HANDLES, handleOf(row)).map(line -> "handle is taken by the user on line " + line + ".");
            case FOLLOWS ->
                lineOf(Table.BLOCKS.name(), pairOf(row))
                        .map(line -> "One of user and target blocks the other: see line " + line + " of the blocks.");
            default -> Optional.empty();
        };
    }

    private List<String> notStored(Table table, List<String> keys) {
        return keys.stream().filter(key -> lineOf(table.name(), key).isEmpty()).toList();
    }

    private static String handleOf(Row user) {
        return user.get(Column.HANDLE).toLowerCase(Locale.ROOT);
    }

    /** The same in both directions. */
    private static String pairOf(Row relation) {
        return Stream.of(relation.get(Column.USER), relation.get(Column.TARGET))
                .sorted()
                .map(subject -> subject.length() + ":" + subject)
                .collect(joining());
    }

    private void store(String kind, String key, Row row) {
        scratch.update("insert or ignore into stored values (?, ?, ?)", kind, key, row.line());
    }

    private Optional<Long> lineOf(String kind, String key) {
        return scratch.first(
                "select line from stored where kind = ? and key = ?", found -> found.getLong(1), kind, key);
    }
}
