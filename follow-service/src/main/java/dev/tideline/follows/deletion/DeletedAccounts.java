package dev.tideline.follows.deletion;

import dev.tideline.common.events.Event;
import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.outbox.LockWaits;
import dev.tideline.common.outbox.Outbox;
import dev.tideline.common.people.UserFields;
import dev.tideline.common.publicevents.PublicEvent;
import dev.tideline.follows.activity.LastReads;
import dev.tideline.follows.positions.Positions;
import dev.tideline.follows.pulling.PulledAuthors;
import dev.tideline.follows.users.FormerAccounts;
import dev.tideline.follows.users.Handles;
import dev.tideline.follows.users.Locks;
import dev.tideline.follows.users.User;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Deletes accounts, and lists those that are not erased yet. Deleting an account empties its row in one transaction,
 * and frees its handle and its identity. What remains is an ID that no read shows, and that a worker finds in this list
 * until all that hangs on it is erased.
 */
@Component
public class DeletedAccounts {
    private static final int LISTED_AT_ONCE = 100;

    private final LockWaits waits;
    private final Locks locks;
    private final FormerAccounts former;
    private final LastReads lastReads;
    private final Positions positions;
    private final PulledAuthors pulled;
    private final JdbcClient jdbc;

    DeletedAccounts(
            LockWaits waits,
            Locks locks,
            FormerAccounts former,
            LastReads lastReads,
            Positions positions,
            PulledAuthors pulled,
            JdbcClient jdbc) {
        this.waits = waits;
        this.locks = locks;
        this.former = former;
        this.lastReads = lastReads;
        this.positions = positions;
        this.pulled = pulled;
        this.jdbc = jdbc;
    }

    void delete(UserId id) {
        waits.run(outbox -> locks.wholeAccount(id).ifPresent(user -> {
            waits.briefly(() -> jdbc.sql("""
                    update users
                    set deleted_at = now(), issuer = '', subject = '', identity = '~' || id, %s,
                        former_identity = identity, folded_handle = null,
                        avatar = null, avatar_key = null, hosted_avatar = null
                    where id = ?
                    """.formatted(User.FIELDS.assignments()))
                    .params(User.FIELDS.values(UserFields.of(Handles.placeholderOf(id), null)))
                    .param(user.id())
                    .update());
            positions.forget(id);
            outbox.add(new Event.ProfileChanged(id, new Identity(user.identity()), true));
            outbox.announce(user.publicEvent(PublicEvent.Type.USER_DELETED));
            stopServing(id, outbox);
        }));
    }

    /** Oldest first. */
    public List<UserId> list() {
        return jdbc.sql("select id from users where deleted_at is not null order by deleted_at limit ?")
                .param(LISTED_AT_ONCE)
                .query((row, number) -> new UserId(row.getLong(1)))
                .list();
    }

    boolean has(UserId id) {
        return jdbc.sql("select exists (select from users where id = ? and deleted_at is not null)")
                .param(id.value())
                .query(Boolean.class)
                .single();
    }

    /** Deletes the row. The database refuses that while a relation is left. */
    public void forget(UserId id) {
        waits.run(outbox -> {
            if (has(id)) {
                former.uncache(id);
                stopServing(id, outbox);
                waits.briefly(() -> jdbc.sql("delete from users where id = ?")
                        .param(id.value())
                        .update());
            }
        });
    }

    /** Ends the warm-ups and the pulls that would bring the account's timelines back into Redis. */
    private void stopServing(UserId id, Outbox outbox) {
        lastReads.forget(id);
        pulled.forget(id, outbox);
    }
}
