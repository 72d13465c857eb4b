package dev.tideline.posts.publish;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.tideline.common.auth.Caller;
import dev.tideline.common.data.DataRules;
import dev.tideline.common.hydration.Hydrator;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.people.Profile;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.Post;
import dev.tideline.common.posts.PostReply;
import dev.tideline.common.problems.Problem;
import java.net.URI;
import java.time.Clock;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

/** The route that makes a post or a repost. */
@RestController
class PublishController {
    private final Publisher publisher;
    private final Lookups lookups;
    private final Hydrator hydrator;
    private final PostLimits limits;
    private final DataRules dataRules;
    private final Clock clock;

    PublishController(
            Publisher publisher,
            Lookups lookups,
            Hydrator hydrator,
            PostLimits limits,
            DataRules dataRules,
            Clock clock) {
        this.publisher = publisher;
        this.lookups = lookups;
        this.hydrator = hydrator;
        this.limits = limits;
        this.dataRules = dataRules;
        this.clock = clock;
    }

    /** The author is fetched first, so that an original post, once stored, cannot fail for want of a reply. */
    @PostMapping(path = "/posts", produces = APPLICATION_JSON_VALUE)
    ResponseEntity<PostReply> publish(
            @AuthenticationPrincipal Caller caller,
            @RequestHeader(IdempotencyKey.HEADER) Optional<String> key,
            @RequestBody SentPost body) {
        Viewer me = lookups.viewer(caller.identity());
        Profile author = lookups.profiles().get(me.id()).orElseThrow(Problem::profileRequired);
        Draft draft = body.toDraft(caller, limits, dataRules);
        Publisher.Published published = publisher.publish(me, draft, key.map(IdempotencyKey::new));
        Post post = published.post();
        return ResponseEntity.status(published.isNew() ? HttpStatus.CREATED : HttpStatus.OK)
                .location(URI.create("/posts/" + post.id()))
                .body(reply(me, author, post));
    }

    /** Only a post with another inside it needs a look-up. */
    private PostReply reply(Viewer me, Profile author, Post post) {
        Optional<PostReply> shown = post.embedded().isPresent() ? hydrator.show(me, post) : Optional.empty();
        boolean isHeld = clock.instant().isBefore(post.heldBackUntil());
        return shown.orElseGet(() -> PostReply.of(post, author, Optional.empty(), isHeld));
    }
}
