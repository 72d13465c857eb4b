package dev.tideline.follows.directory;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.tideline.common.auth.Caller;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.UserFields;
import dev.tideline.common.requests.Change;
import dev.tideline.common.requests.Fields;
import dev.tideline.follows.users.Handle;
import dev.tideline.follows.users.ProfileEdit;
import dev.tideline.follows.users.Registry;
import dev.tideline.follows.users.Users;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.util.unit.DataSize;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = "/users", produces = APPLICATION_JSON_VALUE)
class ProfilesController {
    private static final int DISPLAY_NAME_CHARACTERS = 100;
    private static final DataSize DISPLAY_NAME_SIZE = DataSize.ofKilobytes(4);

    record Body(Change handle, Change displayName, Change avatarKey) {
        /** A {@code PUT} clears what it leaves out. */
        Body whole() {
            return new Body(Change.to(handle.value()), Change.to(displayName.value()), Change.to(avatarKey.value()));
        }

        ProfileEdit check() {
            Optional<String> newHandle = handle.isSent()
                    ? Optional.of(Handle.required(handle.value()).value())
                    : Optional.empty();
            Change newName = displayName.checked(
                    name -> Fields.text("display_name", name, DISPLAY_NAME_CHARACTERS, DISPLAY_NAME_SIZE));
            return new ProfileEdit(
                    old -> new UserFields(newHandle.orElse(old.handle()), newName.applyTo(old.displayName())),
                    avatarKey.checked(key -> "".equals(key) ? null : key));
        }
    }

    private final Registry registry;
    private final Users users;
    private final Directory directory;

    ProfilesController(Registry registry, Users users, Directory directory) {
        this.registry = registry;
        this.users = users;
        this.directory = directory;
    }

    @PutMapping("/me")
    ResponseEntity<UserReply> save(@AuthenticationPrincipal Caller caller, @RequestBody Body body) {
        Registry.Saved saved = registry.save(caller, body.whole().check());
        return ResponseEntity.status(saved.isNew() ? HttpStatus.CREATED : HttpStatus.OK)
                .body(directory.showOwn(saved.user()));
    }

    @PatchMapping("/me")
    UserReply change(@AuthenticationPrincipal Caller caller, @RequestBody Body body) {
        return directory.showOwn(registry.change(users.signedIn(caller), body.check()));
    }

    @GetMapping("/me")
    UserReply me(@AuthenticationPrincipal Caller caller) {
        return directory.showOwn(users.signedIn(caller));
    }

    @GetMapping("/{id}")
    UserReply byId(@AuthenticationPrincipal Caller caller, @PathVariable UserId id) {
        return directory.show(users.signedIn(caller), users.findById(id.value()));
    }

    @GetMapping("/by-handle/{handle}")
    UserReply byHandle(@AuthenticationPrincipal Caller caller, @PathVariable String handle) {
        return directory.show(
                users.signedIn(caller),
                Optional.of(handle).filter(Handle::isWellFormed).flatMap(users::findByHandle));
    }
}
