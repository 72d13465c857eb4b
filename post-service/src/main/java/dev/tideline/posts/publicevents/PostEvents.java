package dev.tideline.posts.publicevents;

import static java.util.stream.Collectors.toSet;
import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.outbox.Changes;
import dev.tideline.common.outbox.Outbox;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.people.Profile;
import dev.tideline.common.posts.Kind;
import dev.tideline.common.posts.Post;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.publicevents.PublicEvent;
import dev.tideline.common.publicevents.PublicEvents;
import dev.tideline.posts.store.Posts;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apiguardian.api.API;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;

/**
 * Stores a post's public events with the change that they tell of.
 *
 * <p>A held-back post is created, to others, when it falls due. Its event cannot wait in the outbox, because the post or
 * its account may be deleted first. It waits as a row of {@code unannounced_posts}, and whoever deletes that row decides.
 */
@API(status = INTERNAL)
@Component
public class PostEvents {
    private static final Logger log = LoggerFactory.getLogger(PostEvents.class);
    private static final int BATCH = 500;

    private final JdbcClient jdbc;
    private final Changes changes;
    private final Posts posts;
    private final PeopleApi people;
    private final PublicEvents publicEvents;

    PostEvents(JdbcClient jdbc, Changes changes, Posts posts, PeopleApi people, PublicEvents publicEvents) {
        this.jdbc = jdbc;
        this.changes = changes;
        this.posts = posts;
        this.people = people;
        this.publicEvents = publicEvents;
    }

    public void created(Post post, Outbox outbox) {
        if (!post.wasHeldBack()) {
            announce(PublicEvent.Type.POST_CREATED, post, outbox);
        } else if (publicEvents.areWanted()) {
            jdbc.sql("insert into unannounced_posts (post_id, due_at) select id, visible_at from posts where id = ?")
                    .param(post.id().value())
                    .update();
        }
    }

    /** While its creation is still to be told, that covers the edit, and a backend must not fetch the post early. */
    public void edited(Post post, Outbox outbox) {
        if (!post.wasHeldBack() || !holdUnannounced(post.id())) {
            announce(PublicEvent.Type.POST_EDITED, post, outbox);
        }
    }

    /** Others may have seen a post that fell due a moment ago, so its creation is still told. */
    public void deleted(Post post, Outbox outbox) {
        if (post.wasHeldBack() && !takeDue(Set.of(post.id())).isEmpty()) {
            announce(PublicEvent.Type.POST_CREATED, post, outbox);
        }
        announce(PublicEvent.Type.POST_DELETED, post, outbox);
    }

    @Scheduled(fixedDelay = 500, timeUnit = TimeUnit.MILLISECONDS)
    void announceDue() {
        try {
            Set<PostId> due;
            do {
                due = jdbc.sql("select post_id from unannounced_posts where due_at <= now() order by due_at limit ?")
                        .param(BATCH)
                        .query((row, number) -> new PostId(row.getLong(1)))
                        .set();
                if (!due.isEmpty()) {
                    announceThoseLeft(due);
                }
            } while (due.size() == BATCH);
        } catch (DataAccessException | TransactionException | Problem e) {
            log.warn(
                    "Posts that have fallen due wait for their events: {}",
                    NestedExceptionUtils.getMostSpecificCause(e).toString());
        }
    }

    /** The accounts are asked after, because a deleted one's posts stay until a worker has erased them. */
    private void announceThoseLeft(Set<PostId> due) {
        List<Post> left = posts.findAll(due);
        Set<UserId> authors = people.profiles(left.stream().map(Post::author).collect(toSet())).stream()
                .map(Profile::id)
                .collect(toSet());
        changes.run(outbox -> {
            Set<PostId> taken = takeDue(due);
            left.stream()
                    .filter(post -> taken.contains(post.id()) && authors.contains(post.author()))
                    .forEach(post -> announce(PublicEvent.Type.POST_CREATED, post, outbox));
        });
    }

    /** Whether the post is still waiting. If so, it goes on waiting until this transaction ends. */
    private boolean holdUnannounced(PostId id) {
        return jdbc.sql("select post_id from unannounced_posts where post_id = ? for share")
                .param(id.value())
                .query(Long.class)
                .optional()
                .isPresent();
    }

    /** Ends the wait of these posts, and returns those that were still waiting and are due. */
    private Set<PostId> takeDue(Set<PostId> ids) {
        return jdbc.sql("""
                with taken as (delete from unannounced_posts where post_id = any(?) returning post_id, due_at)
                select post_id from taken where due_at <= now()
                """)
                .param(ids.stream().mapToLong(PostId::value).toArray())
                .query((row, number) -> new PostId(row.getLong(1)))
                .set();
    }

    private static void announce(PublicEvent.Type type, Post post, Outbox outbox) {
        PostId original = post.embedded()
                .filter(inside -> !inside.equals(Kind.Embedded.LOST))
                .map(Kind.Embedded::id)
                .orElse(null);
        post.kind()
                .open()
                .map(kind -> PublicEvent.post(
                        type, post.id(), post.author(), kind, post.fields().externalId(), original))
                .ifPresent(outbox::announce);
    }
}
