package dev.tideline.follows.deletion;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.requests.Fields;
import dev.tideline.follows.users.Users;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.actuate.endpoint.annotation.DeleteOperation;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.stereotype.Component;

/** An operator's commands to delete an account, and to see how far its erasure has come. */
@Component
@Endpoint(id = "users")
class AccountCommands {
    private static final Logger log = LoggerFactory.getLogger(AccountCommands.class);

    /** @param erasing the oldest of the accounts that are deleted and not yet erased */
    record Listing(List<UserId> erasing) {}

    record Account(UserId id, String state) {}

    private final Users users;
    private final DeletedAccounts deleted;

    AccountCommands(Users users, DeletedAccounts deleted) {
        this.users = users;
        this.deleted = deleted;
    }

    @ReadOperation
    Listing list() {
        return new Listing(deleted.list());
    }

    /** An erased account is as unknown as one that never was. */
    @ReadOperation
    Account show(@Selector String id) {
        UserId user = Fields.userId("id", id);
        if (users.findById(user.value()).isPresent()) {
            return new Account(user, "active");
        }
        if (deleted.has(user)) {
            return new Account(user, "erasing");
        }
        throw Problem.noSuchUser();
    }

    @DeleteOperation
    void erase(@Selector String id) {
        UserId user = show(id).id();
        deleted.delete(user);
        log.info("An operator deleted the account {}", user);
    }
}
