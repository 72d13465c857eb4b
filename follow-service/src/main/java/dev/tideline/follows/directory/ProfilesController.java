package dev.tideline.follows.directory;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.tideline.common.auth.Caller;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.requests.Batches;
import dev.tideline.follows.users.Registry;
import dev.tideline.follows.users.Users;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The routes that create, change and show profiles. */
@RestController
@RequestMapping(path = "/users", produces = APPLICATION_JSON_VALUE)
class ProfilesController {
    record Found(List<UserReply> users) {}

    private final ProfileEdits edits;
    private final Registry registry;
    private final Users users;
    private final Directory directory;

    ProfilesController(ProfileEdits edits, Registry registry, Users users, Directory directory) {
        this.edits = edits;
        this.registry = registry;
        this.users = users;
        this.directory = directory;
    }

    @PutMapping("/me")
    ResponseEntity<UserReply> save(@AuthenticationPrincipal Caller caller, @RequestBody ProfileEdits.Body body) {
        Registry.Saved saved = registry.save(caller, edits.ofPut(caller, body));
        return ResponseEntity.status(saved.isNew() ? HttpStatus.CREATED : HttpStatus.OK)
                .body(directory.showOwn(saved.user()));
    }

    @PatchMapping("/me")
    UserReply change(@AuthenticationPrincipal Caller caller, @RequestBody ProfileEdits.Body body) {
        return directory.showOwn(registry.change(users.signedIn(caller), edits.ofPatch(caller, body)));
    }

    @GetMapping("/me")
    UserReply me(@AuthenticationPrincipal Caller caller) {
        return directory.showOwn(users.signedIn(caller));
    }

    @GetMapping("/{id}")
    UserReply byId(@AuthenticationPrincipal Caller caller, @PathVariable UserId id) {
        return directory.show(users.signedIn(caller), users.findById(id.value()));
    }

    @GetMapping
    Found byIds(@AuthenticationPrincipal Caller caller, @RequestParam @Nullable List<UserId> ids) {
        return new Found(directory.showVisible(users.signedIn(caller), Batches.checked("ids", ids)));
    }

    @GetMapping("/by-handle/{handle}")
    UserReply byHandle(@AuthenticationPrincipal Caller caller, @PathVariable String handle) {
        return directory.show(users.signedIn(caller), users.findByTypedHandle(handle));
    }
}
