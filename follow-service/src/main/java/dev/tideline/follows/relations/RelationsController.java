package dev.tideline.follows.relations;

import dev.tideline.common.auth.Caller;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.follows.users.Users;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The routes that make and end follows, requests to follow, blocks, mutes and hides, and that remove a follower. */
@RestController
@ResponseStatus(HttpStatus.NO_CONTENT)
class RelationsController {
    private final Relations relations;
    private final Users users;

    RelationsController(Relations relations, Users users) {
        this.relations = relations;
        this.users = users;
    }

    @PutMapping("/follows/{user_id}")
    ResponseEntity<Void> follow(@AuthenticationPrincipal Caller caller, @PathVariable("user_id") UserId target) {
        boolean isFollowing = relations.follow(users.signedIn(caller), target);
        return ResponseEntity.status(isFollowing ? HttpStatus.NO_CONTENT : HttpStatus.ACCEPTED)
                .build();
    }

    @DeleteMapping("/follows/{user_id}")
    void unfollow(@AuthenticationPrincipal Caller caller, @PathVariable("user_id") UserId target) {
        relations.unfollow(users.signedIn(caller), target);
    }

    @PutMapping("/follows/requests/{user_id}")
    void accept(@AuthenticationPrincipal Caller caller, @PathVariable("user_id") UserId requester) {
        relations.accept(users.signedIn(caller), requester);
    }

    @DeleteMapping("/follows/requests/{user_id}")
    void decline(@AuthenticationPrincipal Caller caller, @PathVariable("user_id") UserId requester) {
        relations.decline(users.signedIn(caller), requester);
    }

    @DeleteMapping("/users/me/followers/{user_id}")
    void removeFollower(@AuthenticationPrincipal Caller caller, @PathVariable("user_id") UserId follower) {
        relations.removeFollower(users.signedIn(caller), follower);
    }

    @PutMapping("/blocks/{user_id}")
    void block(@AuthenticationPrincipal Caller caller, @PathVariable("user_id") UserId target) {
        relations.block(users.signedIn(caller), target);
    }

    @DeleteMapping("/blocks/{user_id}")
    void unblock(@AuthenticationPrincipal Caller caller, @PathVariable("user_id") UserId target) {
        relations.unblock(users.signedIn(caller), target);
    }

    @PutMapping("/mutes/{user_id}")
    void mute(@AuthenticationPrincipal Caller caller, @PathVariable("user_id") UserId target) {
        relations.mute(users.signedIn(caller), target);
    }

    @DeleteMapping("/mutes/{user_id}")
    void unmute(@AuthenticationPrincipal Caller caller, @PathVariable("user_id") UserId target) {
        relations.unmute(users.signedIn(caller), target);
    }

    @PutMapping("/hidden/{post_id}")
    void hide(@AuthenticationPrincipal Caller caller, @PathVariable("post_id") PostId post) {
        relations.hide(users.signedIn(caller), post);
    }

    @DeleteMapping("/hidden/{post_id}")
    void unhide(@AuthenticationPrincipal Caller caller, @PathVariable("post_id") PostId post) {
        relations.unhide(users.signedIn(caller), post);
    }
}
