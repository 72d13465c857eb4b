package dev.tideline.follows.deletion;

import dev.tideline.common.auth.Caller;
import dev.tideline.follows.users.Users;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The route by which a user deletes her account. */
@RestController
class DeletionController {
    private final Users users;
    private final DeletedAccounts deleted;

    DeletionController(Users users, DeletedAccounts deleted) {
        this.users = users;
        this.deleted = deleted;
    }

    @DeleteMapping("/users/me")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(@AuthenticationPrincipal Caller caller) {
        users.findByIdentity(caller.identity().digest()).ifPresent(me -> deleted.delete(me.userId()));
    }
}
