package dev.tideline.posts.reposts;

import static java.util.Objects.requireNonNull;
import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.events.Event;
import dev.tideline.common.hydration.Hydrator;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.lookups.ReadyProfile;
import dev.tideline.common.outbox.Outbox;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.Kind;
import dev.tideline.common.posts.Post;
import dev.tideline.common.posts.PostReply;
import dev.tideline.common.problems.Code;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.visibility.Standing;
import dev.tideline.common.visibility.Visibility;
import dev.tideline.posts.store.Posts;
import java.util.List;
import java.util.Optional;
import org.apiguardian.api.API;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Finds and checks what a repost points to. */
@Component
public class Reposts {
    private final Posts posts;
    private final Hydrator hydrator;
    private final JdbcClient jdbc;

    Reposts(Posts posts, Hydrator hydrator, JdbcClient jdbc) {
        this.posts = posts;
        this.hydrator = hydrator;
        this.jdbc = jdbc;
    }

    /** The kind of a repost of that post, which must be one that I can see. */
    public Kind.Repost of(Viewer me, PostId id) {
        Post post = posts.find(id).orElseThrow(Posts::noSuchPost);
        PostReply shown = hydrator.show(me, post).orElseThrow(Posts::noSuchPost);
        PostReply original = post.standsFor().isPresent() ? requireNonNull(shown.original()) : shown;
        if (!Visibility.mayRepost(Standing.of(me, new ReadyProfile(original.author())))) {
            throw new Problem(Code.PRIVATE_ACCOUNT, "The posts of a private account cannot be reposted by others.");
        }
        return new Kind.Repost(
                new Kind.Embedded(original.id(), original.author().id()));
    }

    /** Records a new plain repost, or returns the one that is there. A racing request waits here for the first. */
    public Optional<Post> claim(UserId author, PostId original, PostId repost) {
        PostId holder = record(author, original, repost);
        return holder.equals(repost)
                ? Optional.empty()
                : posts.find(holder).or(() -> claim(author, original, repost)); // It has just been deleted.
    }

    private PostId record(UserId author, PostId original, PostId repost) {
        // The row of a deleted repost goes only after the deletion, so it may still be here.
        jdbc.sql("""
                delete from plain_reposts
                where author_id = ? and original_id = ? and not exists (select from posts where id = post_id and deleted_at is null)
                """).params(author.value(), original.value()).update();
        return new PostId(jdbc.sql("""
                insert into plain_reposts as earlier (author_id, original_id, post_id) values (?, ?, ?)
                on conflict (author_id, original_id) do update set post_id = earlier.post_id
                returning post_id
                """)
                .params(author.value(), original.value(), repost.value())
                .query(Long.class)
                .single());
    }

    /** For the transaction that makes or deletes a post: if it is a plain repost, cached counts are stale. */
    @API(status = INTERNAL)
    public static void noteChange(Post post, Outbox outbox) {
        post.standsFor()
                .ifPresent(original ->
                        outbox.add(new Event.RepostsChanged(List.of(original.id()), List.of(post.author()))));
    }

    /** The post itself, or its original if it is a plain repost. */
    public PostId rootOf(PostId post) {
        return posts.findPlainRepost(post)
                .flatMap(Post::standsFor)
                .map(Kind.Embedded::id)
                .orElse(post);
    }

    /** The author's plain repost of that post. */
    public Optional<PostId> find(UserId author, PostId original) {
        return jdbc.sql("select post_id from plain_reposts where author_id = ? and original_id = ?")
                .params(author.value(), original.value())
                .query(Long.class)
                .optional()
                .map(PostId::new);
    }

    /**
     * Comes after the deletion and its invalidation: until those are done, a repeated undo must still find the repost.
     */
    public void forget(PostId deleted) {
        posts.findPlainRepost(deleted)
                .ifPresent(repost ->
                        forget(repost.author(), repost.standsFor().orElseThrow().id(), deleted));
    }

    public void forget(UserId author, PostId original, PostId deletedRepost) {
        jdbc.sql("delete from plain_reposts where author_id = ? and original_id = ? and post_id = ?")
                .params(author.value(), original.value(), deletedRepost.value())
                .update();
    }
}
