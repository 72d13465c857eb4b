package dev.tideline.follows.users;

import dev.tideline.common.events.Event;
import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.lookups.Invalidations;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * A cache that has missed a deletion would take the person's next account for the deleted one, and what she posted
 * would be erased with it. So here invalidation is not best effort: these methods fail unless Redis has taken it.
 */
@Component
public class FormerAccounts {
    private final Invalidations invalidations;
    private final JdbcClient jdbc;

    FormerAccounts(Invalidations invalidations, JdbcClient jdbc) {
        this.invalidations = invalidations;
        this.jdbc = jdbc;
    }

    /** Before she signs up. Needs Redis only if she has an account that is deleted and not yet erased. */
    void uncacheThoseOf(Identity person) {
        uncache("former_identity = ?", person.digest());
    }

    /** Before a deleted account's row goes, which is the last trace of whose it was. */
    public void uncache(UserId account) {
        uncache("former_identity is not null and id = ?", account.value());
    }

    private void uncache(String condition, Object value) {
        invalidations.apply(jdbc.sql("select former_identity from users where deleted_at is not null and " + condition)
                .param(value)
                .<Event.Invalidation>query((row, number) -> new Event.RelationsChanged(new Identity(row.getString(1))))
                .list());
    }
}
