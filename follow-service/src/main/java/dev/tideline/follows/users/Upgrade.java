package dev.tideline.follows.users;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.problems.Code;
import dev.tideline.common.problems.Problem;
import org.apiguardian.api.API;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Keeps private accounts and suspensions from being used during an upgrade. A follow-service of an earlier release
 * ignores private accounts and suspensions. So there can be none until the last of those has stopped, and afterwards
 * the database lets none of them start.
 */
@API(status = INTERNAL)
@Component
public class Upgrade {
    private final JdbcClient jdbc;

    Upgrade(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Keeps one from starting until the transaction ends. The lease of one that has stopped lasts for up to 30 s more. */
    public void requireComplete() {
        jdbc.sql("select pg_advisory_xact_lock_shared(hashtextextended('upgrade', 0))")
                .query()
                .singleRow();
        boolean isUnderWay = jdbc.sql(
                        "select exists (select from id_workers where leased_until > now() and is_of_an_earlier_release(holder))")
                .query(Boolean.class)
                .single();
        if (isUnderWay) {
            throw new Problem(
                    Code.UNAVAILABLE,
                    "A follow-service of an earlier release is still running, and would ignore this. Try again when the upgrade is complete.");
        }
    }
}
