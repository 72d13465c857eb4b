package dev.tideline.posts.publish;

import dev.tideline.common.background.Background;
import dev.tideline.common.events.Event;
import dev.tideline.common.ids.PostId;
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
import dev.tideline.posts.announcement.Announcements;
import dev.tideline.posts.store.Posts;
import java.time.Duration;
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
    private final Announcements announcements;
    private final Bursts bursts;
    private final IdempotencyKeys keys;
    private final Posts posts;
    private final Timelines timelines;
    private final Lookups lookups;
    private final Background background;

    Publisher(
            Changes changes,
            Announcements announcements,
            Bursts bursts,
            IdempotencyKeys keys,
            Posts posts,
            Timelines timelines,
            Lookups lookups,
            Background background) {
        this.background = background;
        this.changes = changes;
        this.announcements = announcements;
        this.bursts = bursts;
        this.keys = keys;
        this.posts = posts;
        this.timelines = timelines;
        this.lookups = lookups;
    }

    Post publish(UserId author, Draft draft, Optional<IdempotencyKey> key) {
        Post post = changes.commit(outbox -> {
            PostId id = announcements.reserveId();
            return key.flatMap(given -> keys.claim(author, given, draft, id))
                    .map(this::publishedBefore)
                    .orElseGet(() -> store(id, author, draft, outbox));
        });
        Redis.bestEffort(() -> timelines.push(List.of(post.id()), List.of(Timeline.postsBy(author))));
        background.attempt("cache post " + post.id(), () -> lookups.posts().get(post.id()));
        return post;
    }

    private Post store(PostId id, UserId author, Draft draft, Outbox outbox) {
        Duration heldBack = bursts.delayOf(id, author);
        Post post = draft.toPost(id, author, heldBack);
        posts.add(post);
        if (post.wasHeldBack()) {
            outbox.add(new Event.PostHeldBack(id, author));
            outbox.addDelayed(new Event.PostReleased(id, author), heldBack);
        } else {
            outbox.add(new Event.PostPublished(id, author));
        }
        return post;
    }

    private Post publishedBefore(PostId id) {
        return posts.find(id)
                .orElseThrow(() ->
                        new Problem(Code.POST_DELETED, "The post that this Idempotency-Key made has been deleted."));
    }
}
