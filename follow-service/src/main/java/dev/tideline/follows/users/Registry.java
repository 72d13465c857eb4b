package dev.tideline.follows.users;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.auth.Caller;
import dev.tideline.common.events.Event;
import dev.tideline.common.ids.Snowflakes;
import dev.tideline.common.outbox.Changes;
import dev.tideline.common.outbox.Outbox;
import dev.tideline.common.people.UserFields;
import dev.tideline.common.problems.Code;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.records.Shape;
import dev.tideline.common.requests.Change;
import java.util.Optional;
import java.util.function.Function;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Creates and changes profiles. */
@Component
public class Registry {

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
    @API(status = INTERNAL)
    public Saved save(Caller caller, ProfileEdit edit) {
        Optional<User> known = users.findByIdentity(caller.identity().digest());
        Optional<Avatars.Avatar> avatar = avatars.prepare(known, edit.avatarKey());
        return commit(outbox -> {
            boolean isNew = known.isEmpty() && create(caller, edit.firstHandle());
            return new Saved(apply(known.orElseGet(() -> users.signedIn(caller)), edit, avatar, outbox), isNew);
        });
    }

    @API(status = INTERNAL)
    public User change(User me, ProfileEdit edit) {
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

    private User apply(User me, ProfileEdit edit, Optional<Avatars.Avatar> newAvatar, Outbox outbox) {
        User old = users.lockSignedIn(me);
        Avatars.Avatar avatar = newAvatar.orElse(new Avatars.Avatar(old.avatar(), old.avatarKey()));
        jdbc.sql("update users set %s, avatar = ?, avatar_key = ? where id = ?".formatted(User.FIELDS.assignments()))
                .params(User.FIELDS.values(edit.fields().apply(old.fields())))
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

    /** @deprecated takes only the first fields of a profile */
    @Deprecated
    public Saved save(Caller caller, Edit edit) {
        return save(caller, edit.keepingOtherFields());
    }

    /** @deprecated takes only the first fields of a profile */
    @Deprecated
    public User change(User me, Edit edit) {
        return change(me, edit.keepingOtherFields());
    }

    /** @deprecated a {@link ProfileEdit} can change any field */
    @Deprecated
    public record Edit(Optional<Handle> handle, Change displayName, Change avatarKey) {
        private ProfileEdit keepingOtherFields() {
            Shape<UserFields> shape = Shape.of(UserFields.class);
            return new ProfileEdit(
                    old -> {
                        @Nullable Object[] values = shape.valuesOf(old);
                        values[0] = handle.map(Handle::value).orElse(old.handle());
                        values[1] = displayName.applyTo(old.displayName());
                        return shape.make(values);
                    },
                    avatarKey);
        }
    }
}
