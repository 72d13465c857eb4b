package dev.tideline.follows.users;

import dev.tideline.common.auth.Caller;
import dev.tideline.common.events.Event;
import dev.tideline.common.ids.Snowflakes;
import dev.tideline.common.outbox.Changes;
import dev.tideline.common.outbox.Outbox;
import dev.tideline.common.problems.Code;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.requests.Change;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Creates and changes profiles. */
@Component
public class Registry {
    /** A change to a profile, checked. */
    public record Edit(Optional<Handle> handle, Change displayName, Change avatarKey) {}

    public record Saved(User user, boolean isNew) {}

    private final Changes changes;
    private final Users users;
    private final FormerAccounts former;
    private final Avatars avatars;
    private final Snowflakes snowflakes;
    private final JdbcClient jdbc;

    Registry(
            Changes changes,
            Users users,
            FormerAccounts former,
            Avatars avatars,
            Snowflakes snowflakes,
            JdbcClient jdbc) {
        this.changes = changes;
        this.users = users;
        this.former = former;
        this.avatars = avatars;
        this.snowflakes = snowflakes;
        this.jdbc = jdbc;
    }

    /** Changes the caller's profile, and makes one first if there is none. The edit must have a handle. */
    public Saved save(Caller caller, Edit edit) {
        Optional<User> known = users.findByIdentity(caller.identity().digest());
        Optional<Avatars.Avatar> avatar = avatars.prepare(known, edit.avatarKey());
        return commit(outbox -> {
            boolean isNew = known.isEmpty() && create(caller, edit.handle().orElseThrow());
            return new Saved(apply(known.orElseGet(() -> users.signedIn(caller)), edit, avatar, outbox), isNew);
        });
    }

    public User change(User me, Edit edit) {
        Optional<Avatars.Avatar> avatar = avatars.prepare(Optional.of(me), edit.avatarKey());
        return commit(outbox -> apply(me, edit, avatar, outbox));
    }

    private <T> T commit(Function<Outbox, T> change) {
        try {
            return changes.commit(change);
        } catch (DuplicateKeyException e) {
            throw new Problem(Code.HANDLE_TAKEN, "Another user has this handle.");
        }
    }

    /** There is no row to lock yet, and a double tap on "sign up" must not find its own handle taken. */
    private boolean create(Caller caller, Handle handle) {
        String identity = caller.identity().digest();
        jdbc.sql("select pg_advisory_xact_lock(hashtextextended(?, 0))")
                .param(identity)
                .query()
                .singleRow();
        if (users.findByIdentity(identity).isPresent()) {
            return false;
        }
        former.uncacheThoseOf(caller.identity());
        jdbc.sql("insert into users (id, issuer, subject, identity, handle) values (?, ?, ?, ?, ?)")
                .params(snowflakes.next(), caller.issuer(), caller.subject(), identity, handle.value())
                .update();
        return true;
    }

    private User apply(User me, Edit edit, Optional<Avatars.Avatar> newAvatar, Outbox outbox) {
        User old = users.lockSignedIn(me);
        Avatars.Avatar avatar = newAvatar.orElse(new Avatars.Avatar(old.avatar(), old.avatarKey()));
        jdbc.sql("update users set handle = ?, display_name = ?, avatar = ?, avatar_key = ? where id = ?")
                .param(edit.handle().map(Handle::value).orElse(old.handle()))
                .param(edit.displayName().applyTo(old.displayName()))
                .param(avatar.image())
                .param(avatar.key())
                .param(old.id())
                .update();
        outbox.add(old.profileChanged());
        if (newAvatar.isPresent() && old.avatar() != null) {
            outbox.add(new Event.AvatarReplaced(old.userId(), old.avatar()));
        }
        return users.findById(old.id()).orElseThrow();
    }
}
