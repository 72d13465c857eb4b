package dev.tideline.follows.users;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.events.Event;
import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.lookups.Invalidations;
import java.util.List;
import org.apiguardian.api.API;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Removes a deleted account from the cache before its owner signs up again. A cache that has missed a deletion would
 * take the person's next account for the deleted one, and what she posted would be erased with it. So here invalidation
 * is not best effort: these methods fail unless Redis has taken it.
 */
@Component
public class FormerAccounts {
    private final Invalidations invalidations;
    private final JdbcClient jdbc;

    FormerAccounts(Invalidations invalidations, JdbcClient jdbc) {
        this.invalidations = invalidations;
        this.jdbc = jdbc;
    }

    /** Before their sign-ups commit. Needs Redis only if one has an account that is deleted and not yet erased. */
    @API(status = INTERNAL)
    public void uncacheThoseOf(List<Identity> people) {
        uncache(
                "former_identity = any(?)",
                people.stream().map(Identity::digest).toArray(String[]::new));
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
