package dev.tideline.posts.store;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.images.ImageUrls;
import dev.tideline.common.posts.Post;
import dev.tideline.common.posts.PostFields;
import dev.tideline.common.problems.Code;
import dev.tideline.common.problems.Problem;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.data.jdbc.core.JdbcAggregateOperations;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

@Component
@EnableConfigurationProperties(ImageUrls.class)
public class Posts {
    private static final int DAYS_A_DELETED_ROW_STAYS = 30;

    /** A post with the name of its image, which the post itself lacks on a server that has no store. */
    public record Locked(Post post, Optional<String> image) {}

    private final Expiry expiry;
    private final JdbcAggregateOperations rows;
    private final JdbcClient jdbc;
    private final ImageUrls urls;

    Posts(JdbcAggregateOperations rows, JdbcClient jdbc, Expiry expiry, ImageUrls urls) {
        this.expiry = expiry;
        this.rows = rows;
        this.jdbc = jdbc;
        this.urls = urls;
    }

    public static Problem noSuchPost() {
        return new Problem(Code.NOT_FOUND, "There is no such post.");
    }

    public Post add(PostId id, UserId author, Content content, Duration heldBack) {
        return rows.insert(PostRow.of(id, author, content, heldBack)).toPost(urls);
    }

    /** Empty for a deleted post. */
    public Optional<Post> find(PostId id) {
        return findAll(Set.of(id)).stream().findAny();
    }

    public List<Post> findAll(Set<PostId> ids) {
        return jdbc.sql(PostRow.SELECT + "where id = any(?) and deleted_at is null")
                .param(ids.stream().mapToLong(PostId::value).toArray())
                .query((row, number) -> PostRow.read(row).toPost(urls))
                .list();
    }

    /** Finds a post, and holds it until the transaction ends. */
    public Optional<Locked> lock(PostId id) {
        return jdbc.sql(PostRow.SELECT + "where id = ? and deleted_at is null for update")
                .param(id.value())
                .query((row, number) -> PostRow.read(row))
                .optional()
                .map(row -> new Locked(
                        row.toPost(urls), Optional.ofNullable(row.image()).map(StoredImage::name)));
    }

    /** Also finds a deleted one. Empty for any other kind of post. */
    public Optional<Post> findPlainRepost(PostId id) {
        return jdbc.sql(PostRow.SELECT + "where id = ? and details <> '{}'")
                .param(id.value())
                .query((row, number) -> PostRow.read(row).toPost(urls))
                .optional()
                .filter(post -> post.standsFor().isPresent());
    }

    /** Also knows the author of a deleted post. */
    public Optional<UserId> authorOf(PostId id) {
        return jdbc.sql("select author_id from posts where id = ?")
                .param(id.value())
                .query(Long.class)
                .optional()
                .map(UserId::new);
    }

    @API(status = INTERNAL)
    public void edit(PostId id, PostFields fields) {
        jdbc.sql("update posts set %s, edited_at = greatest(clock_timestamp(), created_at) where id = ?"
                        .formatted(PostRow.FIELDS.assignments()))
                .params(PostRow.FIELDS.values(fields))
                .param(id.value())
                .update();
    }

    /**
     * A plain repost keeps its details, which are only IDs: an app may still undo its own repost by way of this one.
     */
    public void delete(PostId id) {
        jdbc.sql("""
                update posts
                set deleted_at = now(), %s, details = case when ? then details else '{}' end,
                    image_name = null, image_content_type = null, image_width = null, image_height = null, image_alt = null
                where id = ? and deleted_at is null
                """.formatted(PostRow.FIELDS.assignments()))
                .params(PostRow.FIELDS.values(PostFields.NONE))
                .params(findPlainRepost(id).isPresent(), id.value())
                .update();
    }

    @Scheduled(initialDelay = 1, fixedDelay = 60, timeUnit = TimeUnit.SECONDS)
    void forgetDeleted() {
        expiry.deleteOlderThan(DAYS_A_DELETED_ROW_STAYS, "posts", "deleted_at");
    }

    /** @deprecated a post may have more fields than these two, which this leaves as they are */
    @Deprecated
    public void edit(PostId id, @Nullable String text, @Nullable String link) {
        jdbc.sql(
                        "update posts set text = ?, link = ?, edited_at = greatest(clock_timestamp(), created_at) where id = ?")
                .param(text)
                .param(link)
                .param(id.value())
                .update();
    }
}
