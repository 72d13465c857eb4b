package dev.tideline.system.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.system.fixture.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes a database at rest as SQL: the text of the migrations that made it, Flyway's history, and the rows. The
 * Postgres that the tests fetch comes without {@code pg_dump}.
 *
 * <p>Keys, uploads and deleted posts expire, and held-back posts fall due. So times are written as distances from
 * {@code now()}, and a dump is as fresh whenever it is loaded. Only the past times of posts, which replies show, stay
 * as they were.
 */
record Dump(Database database) {
    /** The services work these off within seconds. */
    private static final List<String> EMPTIED_AT_ONCE =
            List.of("follower_changes", "opened_accounts", "repost_changes");

    private static final String HISTORY = "flyway_schema_history";

    /** For each column of a table, an expression that gives its value as SQL. */
    private static final String LITERALS = """
            select format(case
                when atttypid = 'timestamptz'::regtype then $$
                    case when isfinite(%1$I) and (%1$I > now() or %2$L <> 'posts' or %1$L = 'deleted_at')
                    then 'now() + ' || quote_literal(%1$I - now()) else quote_nullable(%1$I) end $$
                when atttypid in ('integer'::regtype, 'bigint'::regtype, 'boolean'::regtype)
                    then $$ coalesce(%1$I::text, 'NULL') $$
                else 'quote_nullable(%1$I)' end, attname, attrelid::regclass)
            """;

    String sql() throws IOException {
        List<String> parts = new ArrayList<>();
        for (Path migration : migrations()) {
            parts.add("-- " + migration.getFileName() + "\n\n"
                    + Files.readString(migration).strip());
        }
        parts.add("-- Flyway's history, and the rows");
        parts.add("create table %s (\n    %s,\n    primary key (installed_rank)\n);"
                .formatted(HISTORY, String.join(",\n    ", definitionsOfHistory())));
        parts.add("set session_replication_role = replica; -- The rows already have what their triggers did.");
        tables().forEach(table -> parts.add(rowsOf(table)));
        parts.add("reset session_replication_role;");
        parts.add(String.join("\n", database.texts("""
                select format('select setval(%L, %s);', sequencename, last_value)
                from pg_sequences where last_value is not null order by sequencename
                """)));
        return String.join("\n\n", parts) + "\n";
    }

    private List<Path> migrations() {
        return database.texts("select script from " + HISTORY + " order by installed_rank").stream()
                .map(script -> Stream.of("common", database.service())
                        .map(module -> Path.of("..", module, "src/main/resources/db/migration", script))
                        .filter(Files::exists)
                        .findFirst()
                        .orElseThrow())
                .toList();
    }

    private List<String> definitionsOfHistory() {
        return ofColumns(HISTORY, """
                select concat_ws(' ', attname, format_type(atttypid, atttypmod), case when attnotnull then 'not null' end,
                    (select 'default ' || pg_get_expr(adbin, adrelid) from pg_attrdef where (adrelid, adnum) = (attrelid, attnum)))
                """);
    }

    /** In the order of their making, which suits the foreign keys. */
    private List<String> tables() {
        return database.texts(
                "select relname from pg_class where relkind = 'r' and relnamespace = 'public'::regnamespace order by oid");
    }

    private String rowsOf(String table) {
        if (!table.equals("id_workers")) {
            return insert(table, "true");
        }
        // Its migration makes 1,024 rows, of which a few have been used.
        List<String> used = database.texts("select worker from id_workers where holder is not null order by worker");
        return "delete from id_workers where worker in (%s);\n".formatted(String.join(", ", used))
                + insert(table, "holder is not null");
    }

    private String insert(String table, String condition) {
        List<String> rows = database.texts("select concat_ws(', ', %s) from %s as whole where %s order by whole"
                .formatted(String.join(", ", ofColumns(table, LITERALS)), table, condition));
        if (rows.isEmpty() && EMPTIED_AT_ONCE.contains(table)) {
            return "";
        }
        assertThat(rows).as("Story must leave a row in %s", table).isNotEmpty();
        return "insert into %s (%s)\noverriding system value values\n    (%s);"
                .formatted(
                        table, String.join(", ", ofColumns(table, "select attname")), String.join("),\n    (", rows));
    }

    private List<String> ofColumns(String table, String select) {
        return database.texts(
                select
                        + " from pg_attribute where attrelid = ?::regclass and attnum > 0 and not attisdropped and attgenerated = '' order by attnum",
                table);
    }
}
