package dev.tideline.posts.publish;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.tideline.common.auth.Caller;
import dev.tideline.common.hydration.Hydrator;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.people.Profile;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.Post;
import dev.tideline.common.posts.PostFields;
import dev.tideline.common.posts.PostReply;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.requests.Fields;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
class PublishController {
    private static final int IMAGE_ALT_CHARACTERS = 1_500;

    static final class Body extends SentFields {
        @JsonProperty
        private @Nullable String imageKey;

        @JsonProperty
        private @Nullable String imageAlt;

        @JsonProperty
        private @Nullable JsonNode repostOf;

        Draft toDraft(PostLimits limits) {
            return new Draft(
                    check(limits).apply(PostFields.NONE),
                    imageKey == null || imageKey.isEmpty() ? null : imageKey,
                    Fields.text("image_alt", imageAlt, IMAGE_ALT_CHARACTERS, limits.textSize()),
                    Fields.postId("repost_of", repostOf));
        }
    }

    private final Publisher publisher;
    private final Lookups lookups;
    private final Hydrator hydrator;
    private final PostLimits limits;

    PublishController(Publisher publisher, Lookups lookups, Hydrator hydrator, PostLimits limits) {
        this.publisher = publisher;
        this.lookups = lookups;
        this.hydrator = hydrator;
        this.limits = limits;
    }

    /** The author is fetched first, so that an original post, once stored, cannot fail for want of a reply. */
    @PostMapping(path = "/posts", produces = APPLICATION_JSON_VALUE)
    ResponseEntity<PostReply> publish(
            @AuthenticationPrincipal Caller caller,
            @RequestHeader(IdempotencyKey.HEADER) Optional<String> key,
            @RequestBody Body body) {
        Viewer me = lookups.viewer(caller.identity());
        Profile author = lookups.profiles().get(me.id()).orElseThrow(Problem::profileRequired);
        Publisher.Published published = publisher.publish(me, body.toDraft(limits), key.map(IdempotencyKey::new));
        Post post = published.post();
        return ResponseEntity.status(published.isNew() ? HttpStatus.CREATED : HttpStatus.OK)
                .location(URI.create("/posts/" + post.id()))
                .body(reply(me, author, post));
    }

    /** Only a post with another inside it needs a look-up. */
    private PostReply reply(Viewer me, Profile author, Post post) {
        Optional<PostReply> shown = post.embedded().isPresent() ? hydrator.show(me, post) : Optional.empty();
        return shown.orElseGet(() -> PostReply.of(post, author));
    }
}
