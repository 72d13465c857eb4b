package dev.tideline.posts.publish;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.tideline.common.auth.Caller;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.people.Profile;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.Post;
import dev.tideline.common.posts.PostReply;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.requests.Fields;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

@RestController
class PublishController {
    record Body(
            @Nullable String text,
            @Nullable String link,
            @Nullable String imageKey,
            @Nullable String imageAlt,
            @Nullable Object repostOf) {
        Draft check(PostLimits limits) {
            Fields.unsupported("image_key", imageKey);
            Fields.unsupported("image_alt", imageAlt);
            Fields.unsupported("repost_of", repostOf);
            return new Draft(Fields.text("text", text, limits.text(), limits.textSize()), Links.check(link, limits));
        }
    }

    private final Publisher publisher;
    private final Lookups lookups;
    private final PostLimits limits;

    PublishController(Publisher publisher, Lookups lookups, PostLimits limits) {
        this.publisher = publisher;
        this.lookups = lookups;
        this.limits = limits;
    }

    /** All that the reply needs is fetched first: once the post is stored, nothing should fail. */
    @PostMapping(path = "/posts", produces = APPLICATION_JSON_VALUE)
    ResponseEntity<PostReply> publish(
            @AuthenticationPrincipal Caller caller,
            @RequestHeader(IdempotencyKey.HEADER) Optional<String> key,
            @RequestBody Body body) {
        Viewer me = lookups.viewer(caller.identity());
        Profile author = lookups.profiles().get(me.id()).orElseThrow(Problem::profileRequired);
        Post post = publisher.publish(me.id(), body.check(limits), key.map(IdempotencyKey::new));
        return ResponseEntity.created(URI.create("/posts/" + post.id())).body(PostReply.of(post, author));
    }
}
