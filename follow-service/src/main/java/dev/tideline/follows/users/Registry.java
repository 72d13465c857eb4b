package dev.tideline.follows.users;

import dev.tideline.common.auth.Caller;
import dev.tideline.common.events.Event;
import dev.tideline.common.ids.Snowflakes;
import dev.tideline.common.outbox.Changes;
import dev.tideline.common.problems.Code;
import dev.tideline.common.problems.Problem;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Creates and replaces profiles. */
@Component
public class Registry {
    public record Saved(User user, boolean isNew) {}

    private final Changes changes;
    private final Users users;
    private final Snowflakes snowflakes;
    private final JdbcClient jdbc;

    Registry(Changes changes, Users users, Snowflakes snowflakes, JdbcClient jdbc) {
        this.changes = changes;
        this.users = users;
        this.snowflakes = snowflakes;
        this.jdbc = jdbc;
    }

    public Saved save(Caller caller, Handle handle, @Nullable String displayName) {
        try {
            return changes.commit(outbox -> {
                waitForOtherRequestsBy(caller);
                boolean isNew = !replace(caller, handle, displayName);
                if (isNew) {
                    create(caller, handle, displayName);
                }
                User user = users.signedIn(caller);
                outbox.add(new Event.ProfileChanged(user.userId(), caller.identity()));
                return new Saved(user, isNew);
            });
        } catch (DuplicateKeyException e) {
            throw new Problem(Code.HANDLE_TAKEN, "Another user has this handle.");
        }
    }

    /** There may be no row to lock yet, and a double tap on "sign up" must not find its own handle taken. */
    private void waitForOtherRequestsBy(Caller caller) {
        jdbc.sql("select pg_advisory_xact_lock(hashtextextended(?, 0))")
                .param(caller.identity().digest())
                .query()
                .singleRow();
    }

    private boolean replace(Caller caller, Handle handle, @Nullable String displayName) {
        return jdbc.sql("update users set handle = ?, display_name = ? where identity = ?")
                        .param(handle.value())
                        .param(displayName)
                        .param(caller.identity().digest())
                        .update()
                == 1;
    }

    private void create(Caller caller, Handle handle, @Nullable String displayName) {
        jdbc.sql("insert into users (id, issuer, subject, identity, handle, display_name) values (?, ?, ?, ?, ?, ?)")
                .params(
                        snowflakes.next(),
                        caller.issuer(),
                        caller.subject(),
                        caller.identity().digest(),
                        handle.value())
                .param(displayName)
                .update();
    }
}
