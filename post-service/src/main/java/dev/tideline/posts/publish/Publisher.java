package dev.tideline.posts.publish;

import dev.tideline.common.events.Event;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.Snowflakes;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.outbox.Changes;
import dev.tideline.common.outbox.Outbox;
import dev.tideline.common.posts.Post;
import dev.tideline.common.problems.Code;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.redis.Redis;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.common.timeline.Timelines;
import dev.tideline.posts.store.Posts;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/**
 * Publishes a post: one transaction stores it together with the event that will take it to the followers. Its author
 * does not wait for that event, and sees the post even while Kafka is away.
 */
@Component
class Publisher {
    private final Changes changes;
    private final Snowflakes snowflakes;
    private final IdempotencyKeys keys;
    private final Posts posts;
    private final Timelines timelines;
    private final Lookups lookups;

    Publisher(
            Changes changes,
            Snowflakes snowflakes,
            IdempotencyKeys keys,
            Posts posts,
            Timelines timelines,
            Lookups lookups) {
        this.changes = changes;
        this.snowflakes = snowflakes;
        this.keys = keys;
        this.posts = posts;
        this.timelines = timelines;
        this.lookups = lookups;
    }

    Post publish(UserId author, Draft draft, Optional<IdempotencyKey> key) {
        Post post = changes.commit(outbox -> {
            PostId id = new PostId(snowflakes.next());
            return key.flatMap(given -> keys.claim(author, given, draft, id))
                    .map(this::publishedBefore)
                    .orElseGet(() -> store(draft.toPost(id, author), outbox));
        });
        Redis.bestEffort(() -> showToAuthor(post));
        return post;
    }

    private Post store(Post post, Outbox outbox) {
        posts.add(post);
        outbox.add(new Event.PostPublished(post.id(), post.author()));
        return post;
    }

    private Post publishedBefore(PostId id) {
        return posts.find(id)
                .orElseThrow(() ->
                        new Problem(Code.POST_DELETED, "The post that this Idempotency-Key made has been deleted."));
    }

    /** Also caches the post, so that its first readers do not all miss it. */
    private void showToAuthor(Post post) {
        timelines.push(post.id(), List.of(Timeline.postsBy(post.author())));
        lookups.posts().renew(post.id());
    }
}
