package dev.tideline.posts.store;

import dev.tideline.common.ids.Digests;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.problems.Problem;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Keeps a request that outlives its account from storing anything after the erasure. A writer holds a shared lock on
 * its author and the erasure an exclusive one, so either the erasure finds what was written, or the writer finds this
 * mark.
 */
@Component
public class ErasedAuthors {
    /** Far longer than a cache may go on knowing the account. */
    private static final int DAYS_A_MARK_STAYS = 7;

    private final JdbcClient jdbc;
    private final Expiry expiry;

    ErasedAuthors(JdbcClient jdbc, Expiry expiry) {
        this.jdbc = jdbc;
        this.expiry = expiry;
    }

    /** To be called in the transaction that stores something of this author's. */
    public void refuse(UserId author) {
        jdbc.sql("select pg_advisory_xact_lock_shared(?)")
                .param(lockOf(author))
                .query()
                .singleRow();
        if (jdbc.sql("select exists (select from erased_authors where id_digest = ?)")
                .param(digestOf(author))
                .query(Boolean.class)
                .single()) {
            throw Problem.profileRequired();
        }
    }

    /** Waits for the author's open transactions. */
    public void add(UserId author) {
        jdbc.sql("select pg_advisory_xact_lock(?)")
                .param(lockOf(author))
                .query()
                .singleRow();
        jdbc.sql("insert into erased_authors (id_digest) values (?) on conflict do nothing")
                .param(digestOf(author))
                .update();
    }

    /** Negated, because {@code BurstLimiter} locks the ID itself. */
    private static long lockOf(UserId author) {
        return -author.value();
    }

    private static String digestOf(UserId author) {
        return Digests.of(List.of(author.toString()));
    }

    @Scheduled(initialDelay = 1, fixedDelay = 60, timeUnit = TimeUnit.MINUTES)
    void forgetOldMarks() {
        expiry.deleteOlderThan(DAYS_A_MARK_STAYS, "erased_authors", "erased_at");
    }
}
