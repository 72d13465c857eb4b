package dev.tideline.posts.store;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.Digests;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.problems.Problem;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apiguardian.api.API;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Keeps a request that outlives its account from storing anything after the erasure. A writer holds a shared lock on
 * its author and the erasure an exclusive one, so either the erasure finds what was written, or the writer finds the
 * author in the table {@code erased_authors}. An import has too many authors to lock each, so it takes one lock that
 * keeps out all erasures.
 */
@Component
public class ErasedAuthors {
    /** Far longer than a cache may go on knowing the account. */
    private static final int DAYS_A_MARK_STAYS = 7;

    /** No user has this ID. */
    private static final long LOCK_OF_IMPORTS = 0;

    private final JdbcClient jdbc;
    private final Expiry expiry;

    ErasedAuthors(JdbcClient jdbc, Expiry expiry) {
        this.jdbc = jdbc;
        this.expiry = expiry;
    }

    /** To be called in the transaction that stores something of this author's. */
    public void refuse(UserId author) {
        share(lockOf(author));
        if (jdbc.sql("select exists (select from erased_authors where id_digest = ?)")
                .param(digestOf(author))
                .query(Boolean.class)
                .single()) {
            throw Problem.profileRequired();
        }
    }

    /**
     * To be called first in an import's transaction. Until that ends, nothing is erased and no other import runs.
     * Returns those of its authors who are erased.
     */
    @API(status = INTERNAL)
    public Set<UserId> lockForImport(Set<UserId> authors) {
        Map<String, UserId> byDigest = authors.stream().collect(toMap(ErasedAuthors::digestOf, author -> author));
        lock(LOCK_OF_IMPORTS);
        return jdbc.sql("select id_digest from erased_authors where id_digest = any(?)")
                .param(byDigest.keySet().toArray(String[]::new))
                .query((row, number) -> requireNonNull(byDigest.get(row.getString(1))))
                .set();
    }

    /** Waits for the author's open transactions, and for an import's. */
    public void add(UserId author) {
        share(LOCK_OF_IMPORTS);
        lock(lockOf(author));
        jdbc.sql("insert into erased_authors (id_digest) values (?) on conflict do nothing")
                .param(digestOf(author))
                .update();
    }

    private void lock(long key) {
        jdbc.sql("select pg_advisory_xact_lock(?)").param(key).query().singleRow();
    }

    private void share(long key) {
        jdbc.sql("select pg_advisory_xact_lock_shared(?)").param(key).query().singleRow();
    }

    /** Negated, because a new post also locks the ID itself. */
    @API(status = INTERNAL)
    public static long lockOf(UserId author) {
        return -author.value();
    }

    /** What the table of marks calls him. */
    @API(status = INTERNAL)
    public static String digestOf(UserId author) {
        return Digests.of(List.of(author.toString()));
    }

    @Scheduled(initialDelay = 1, fixedDelay = 60, timeUnit = TimeUnit.MINUTES)
    void forgetOldMarks() {
        expiry.deleteOlderThan(DAYS_A_MARK_STAYS, "erased_authors", "erased_at");
    }
}
