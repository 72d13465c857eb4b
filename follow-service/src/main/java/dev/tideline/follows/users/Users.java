package dev.tideline.follows.users;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.auth.Caller;
import dev.tideline.common.problems.Problem;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apiguardian.api.API;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

/** The accounts that are not deleted. A deleted one has neither a handle nor an identity to be found by. */
public interface Users extends Repository<User, Long> {
    /**
     * Names its columns, because a prepared {@code select *} fails when a newer version adds one. Spring Data works out
     * the expression once, at the start.
     */
    @API(status = INTERNAL)
    String SELECT_USERS = "select id, identity, #{T(dev.tideline.follows.users.User).FIELDS.names()},"
            + " avatar, avatar_key, followers, following from users ";

    @Query(SELECT_USERS + "where id = :id and deleted_at is null")
    Optional<User> findById(long id);

    Optional<User> findByIdentity(String identity);

    @Query(SELECT_USERS + "where lower(handle) = lower(:handle collate \"C\")")
    Optional<User> findByHandle(String handle);

    @Query(SELECT_USERS + "where id = any(cast(:ids as bigint[])) and deleted_at is null")
    List<User> findAllIn(Long[] ids);

    default List<User> findAllById(Collection<Long> ids) {
        return findAllIn(ids.toArray(Long[]::new));
    }

    /** Holds these users until the transaction ends. Always in the order of their IDs, so there is no deadlock. */
    @Query(SELECT_USERS + "where id in (:ids) and deleted_at is null order by id for no key update")
    List<User> lock(List<Long> ids);

    /** The same, with those who are deleted. */
    @Query(SELECT_USERS + "where id in (:ids) order by id for no key update")
    List<User> lockEvenIfDeleted(List<Long> ids);

    /** Holds a user who has signed in, unless her account has been deleted since. */
    default User lockSignedIn(User me) {
        return lock(List.of(me.id())).stream().findAny().orElseThrow(Problem::profileRequired);
    }

    /** Refuses a caller who has no profile. */
    default User signedIn(Caller caller) {
        return findByIdentity(caller.identity().digest()).orElseThrow(Problem::profileRequired);
    }

    /** @deprecated a user may have more columns than these */
    @Deprecated
    String SELECT = "select id, identity, handle, display_name, avatar, avatar_key, followers, following from users ";
}
