package dev.tideline.transfer.importing;

import dev.tideline.transfer.rows.Column;
import dev.tideline.transfer.rows.Row;
import java.util.function.Consumer;

/**
 * The reposts whose original was not in the system when they were sent.
 *
 * <p>Each has one original, so they form trees and cycles. The <em>head</em> of a tree is a repost whose original is
 * not waiting itself. An <em>orphan</em> is a head whose original has turned out to be nowhere.
 */
final class WaitingReposts {
    private final Scratch scratch;
    private long count;

    WaitingReposts(Scratch scratch) {
        this.scratch = scratch;
        scratch.update("create table if not exists waiting (line integer primary key, id, original, json)");
        scratch.update("create table if not exists chains (line integer primary key, depth)");
        scratch.update("create table if not exists orphans (line integer primary key)");
    }

    void add(Row repost) {
        scratch.update(
                "insert into waiting values (?, ?, ?, ?)",
                repost.line(),
                repost.get(Column.EXTERNAL_ID),
                repost.get(Column.REPOST_OF),
                repost.json());
        count++;
    }

    long count() {
        return count;
    }

    /** To be called once, after the last {@link #add}. It finds each repost's distance from its head. */
    void sortIntoChains() {
        scratch.update("create index waiting_by_original on waiting (original)");
        scratch.update("""
                with recursive chain (line, id, depth) as (
                    select line, id, 0 from waiting where original not in (select id from waiting)
                    union all
                    select waiting.line, waiting.id, depth + 1 from chain join waiting on waiting.original = chain.id)
                insert into chains select line, depth from chain
                """);
    }

    void forEachHead(Consumer<Row> action) {
        forEach("join chains using (line) where depth = 0 order by line", action);
    }

    /** Each comes after its original. */
    void forEachBelowAHead(Consumer<Row> action) {
        forEach("join chains using (line) where depth > 0 order by depth, line", action);
    }

    /** Also those that hang from a cycle. */
    void forEachInACycle(Consumer<Row> action) {
        forEach("where line not in (select line from chains) order by line", action);
    }

    void addOrphan(Row head) {
        scratch.update("insert into orphans values (?)", head.line());
    }

    void forEachOrphan(Consumer<Row> action) {
        forEach("join orphans using (line) order by line", action);
    }

    private void forEach(String selection, Consumer<Row> action) {
        scratch.forEach(
                "select line, json from waiting " + selection,
                found -> Row.parse(found.getLong(1), found.getString(2)),
                action);
    }
}
