package dev.tideline.posts.reposts;

import dev.tideline.common.hydration.Hydrator;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.Kind;
import dev.tideline.common.posts.Post;
import dev.tideline.posts.store.Posts;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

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

    /** The post that a plain repost stands for; empty for any other post. */
    public static Optional<Kind.Embedded> behind(Post post) {
        return post.kind()
                .open()
                .filter(kind -> kind instanceof Kind.Repost && post.text() == null)
                .flatMap(Kind::embedded);
    }

    /** The kind of a repost of that post, which must be one that I can see. */
    public Kind.Repost of(Viewer me, PostId id) {
        Post post = posts.find(id)
                .filter(found -> hydrator.show(me, found).isPresent())
                .orElseThrow(Posts::noSuchPost);
        return new Kind.Repost(behind(post).orElse(new Kind.Embedded(post.id(), post.author())));
    }

    /** Records a new plain repost, or returns the one that is there. A racing request waits here for the first. */
    public PostId claim(UserId author, PostId original, PostId repost) {
        // A version that knew no reposts may have deleted the post and left its row here.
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

    /** The author's plain repost of that post, or of the post that it stands for. */
    public Optional<PostId> find(UserId author, PostId post) {
        PostId original =
                posts.find(post).flatMap(Reposts::behind).map(Kind.Embedded::id).orElse(post);
        return jdbc.sql("select post_id from plain_reposts where author_id = ? and original_id = ?")
                .params(author.value(), original.value())
                .query(Long.class)
                .optional()
                .map(PostId::new);
    }

    /** Lets the author of a post that is being deleted repost its original again. */
    public void forget(Post deleted) {
        behind(deleted)
                .ifPresent(original -> jdbc.sql("delete from plain_reposts where author_id = ? and original_id = ?")
                        .params(deleted.author().value(), original.id().value())
                        .update());
    }
}
