package dev.tideline.follows.users;

import dev.tideline.common.auth.Caller;
import dev.tideline.common.problems.Code;
import dev.tideline.common.problems.Problem;
import java.util.List;
import java.util.Optional;
import org.springframework.data.jdbc.repository.query.Query;
import org.springframework.data.repository.Repository;

public interface Users extends Repository<User, Long> {
    Optional<User> findById(long id);

    Optional<User> findByIdentity(String identity);

    @Query("select * from users where lower(handle) = lower(:handle collate \"C\")")
    Optional<User> findByHandle(String handle);

    List<User> findAllById(Iterable<Long> ids);

    /** Holds these users until the transaction ends. Always in the order of their IDs, so there is no deadlock. */
    @Query("select * from users where id in (:ids) order by id for no key update")
    List<User> lock(List<Long> ids);

    /** Refuses a caller who has no profile. */
    default User signedIn(Caller caller) {
        return findByIdentity(caller.identity().digest()).orElseThrow(Problem::profileRequired);
    }

    static Problem noSuchUser() {
        return new Problem(Code.NOT_FOUND, "There is no such user.");
    }
}
