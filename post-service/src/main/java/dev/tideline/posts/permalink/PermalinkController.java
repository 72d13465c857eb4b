package dev.tideline.posts.permalink;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.tideline.common.auth.Caller;
import dev.tideline.common.events.Event;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.outbox.Changes;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.PostReply;
import dev.tideline.common.problems.Code;
import dev.tideline.common.problems.Problem;
import dev.tideline.posts.store.Posts;
import java.time.Clock;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/posts/{id}")
class PermalinkController {
    private final Posts posts;
    private final Changes changes;
    private final Lookups lookups;
    private final Clock clock;

    PermalinkController(Posts posts, Changes changes, Lookups lookups, Clock clock) {
        this.clock = clock;
        this.posts = posts;
        this.changes = changes;
        this.lookups = lookups;
    }

    @GetMapping(produces = APPLICATION_JSON_VALUE)
    PostReply get(@AuthenticationPrincipal Caller caller, @PathVariable PostId id) {
        Viewer me = lookups.viewer(caller.identity());
        return posts.find(id)
                .filter(post -> !me.hasBlockWith(post.author()) && !post.isHeldBackFrom(me.id(), clock.instant()))
                .flatMap(post -> lookups.profiles().get(post.author()).map(author -> PostReply.of(post, author)))
                .orElseThrow(PermalinkController::noSuchPost);
    }

    /** No feed is touched: readers drop an ID that has no post behind it. */
    @DeleteMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(@AuthenticationPrincipal Caller caller, @PathVariable PostId id) {
        Viewer me = lookups.viewer(caller.identity());
        if (!posts.authorOf(id).orElseThrow(PermalinkController::noSuchPost).equals(me.id())) {
            throw new Problem(Code.FORBIDDEN, "Only its author can delete a post.");
        }
        changes.run(outbox -> {
            posts.delete(id);
            outbox.add(new Event.PostChanged(id));
        });
    }

    private static Problem noSuchPost() {
        return new Problem(Code.NOT_FOUND, "There is no such post.");
    }
}
