package dev.tideline.posts.store;

import static java.util.stream.Collectors.toMap;
import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.images.ImageUrls;
import dev.tideline.common.outbox.Insert;
import dev.tideline.common.outbox.Outbox;
import dev.tideline.common.posts.Post;
import dev.tideline.common.posts.PostFields;
import dev.tideline.common.problems.Code;
import dev.tideline.common.problems.Problem;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Reads and writes the table {@code posts}. */
@Component
@EnableConfigurationProperties(ImageUrls.class)
public class Posts {
    private static final int DAYS_A_DELETED_ROW_STAYS = 30;
    private static final String CONTENT = PostRow.FIELDS.assignments() + ", " + PostRow.IMAGES.assignments();

    /** A post with its pictures as they are stored. The post itself lacks uploaded ones on a server that has no store. */
    public record Locked(Post post, @API(status = INTERNAL) List<StoredImage> images) {
        @API(status = INTERNAL)
        public Locked {}

        /** @deprecated a post may have several pictures */
        @Deprecated
        @SuppressWarnings("InlineMeSuggester")
        public Locked(Post post, Optional<String> image) {
            this(
                    post,
                    image.map(name -> new StoredImage(name, StoredImage.UNKNOWN_TYPE, null, null, null)).stream()
                            .toList());
        }

        /** @deprecated a post may have several uploaded pictures, of which this names the first */
        @Deprecated
        public Optional<String> image() {
            return StoredImage.uploadedAmong(images).stream().findFirst();
        }
    }

    private final Expiry expiry;
    private final JdbcClient jdbc;
    private final ImageUrls urls;

    Posts(JdbcClient jdbc, Expiry expiry, ImageUrls urls) {
        this.expiry = expiry;
        this.jdbc = jdbc;
        this.urls = urls;
    }

    public static Problem noSuchPost() {
        return new Problem(Code.NOT_FOUND, "There is no such post.");
    }

    /** Stores a post together with the transaction's events. */
    @API(status = INTERNAL)
    public Post add(PostId id, UserId author, Content content, Duration heldBack, Outbox outbox) {
        PostRow row = PostRow.of(id, author, content, heldBack);
        outbox.takeAlong(insertOf(row));
        return row.toPost(urls);
    }

    /** Refuses an external ID that another post has, also a deleted one whose row is still here. */
    private static Insert insertOf(PostRow row) {
        return new Insert(
                PostRow.INSERT + "on conflict (external_id) where external_id is not null do nothing",
                PostRow.columnsOf(List.of(row)),
                () -> new Problem(
                        Code.EXTERNAL_ID_TAKEN,
                        "Another post has this external_id, or had it and was deleted in the last %d days."
                                .formatted(DAYS_A_DELETED_ROW_STAYS)));
    }

    /** Throws {@link ConcurrencyFailureException} if another post has just taken one of their IDs or external IDs. */
    @API(status = INTERNAL)
    public void addAll(List<OldPost> posts) {
        List<PostRow> inIndexOrder = posts.stream()
                .map(PostRow::of)
                .sorted(Comparator.comparing(PostRow::id))
                .toList();
        try {
            jdbc.sql(PostRow.INSERT).params(PostRow.columnsOf(inIndexOrder)).update();
        } catch (DuplicateKeyException e) {
            throw new ConcurrencyFailureException("An ID or an external ID has just been taken", e);
        }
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

    /** In the order asked, without deleted and unknown posts. */
    @API(status = INTERNAL)
    public List<Post> findInOrder(List<PostId> ids) {
        Map<PostId, Post> found = findAll(Set.copyOf(ids)).stream().collect(toMap(Post::id, post -> post));
        return ids.stream().distinct().map(found::get).filter(Objects::nonNull).toList();
    }

    /** Finds a post, and holds it until the transaction ends. */
    public Optional<Locked> lock(PostId id) {
        return jdbc.sql(PostRow.SELECT + "where id = ? and deleted_at is null for update")
                .param(id.value())
                .query((row, number) -> PostRow.read(row))
                .optional()
                .map(row -> new Locked(row.toPost(urls), row.images()));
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
    public void edit(PostId id, PostFields fields, List<StoredImage> images) {
        jdbc.sql("update posts set %s, edited_at = greatest(clock_timestamp(), created_at) where id = ?"
                        .formatted(CONTENT))
                .params(PostRow.FIELDS.values(fields))
                .params(PostRow.IMAGES.values(ImageColumns.of(images)))
                .param(id.value())
                .update();
    }

    /**
     * Blanks all but the external ID. A plain repost keeps its details too, which are only IDs: an app may still undo
     * its own repost by way of this one.
     */
    public void delete(PostId id) {
        find(id).ifPresent(post -> jdbc.sql("""
                update posts
                set deleted_at = now(), %s, details = case when ? then details else '{}' end, lost_original = null
                where id = ? and deleted_at is null
                """.formatted(CONTENT))
                .params(PostRow.FIELDS.values(
                        PostFields.ofExternalId(post.fields().externalId())))
                .params(PostRow.IMAGES.values(ImageColumns.of(List.of())))
                .params(post.standsFor().isPresent(), id.value())
                .update());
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

    /** @deprecated this takes a statement of its own */
    @Deprecated
    public Post add(PostId id, UserId author, Content content, Duration heldBack) {
        PostRow row = PostRow.of(id, author, content, heldBack);
        Insert insert = insertOf(row);
        if (jdbc.sql(insert.sql()).params(insert.params()).update() == 0) {
            throw insert.conflict().get();
        }
        return row.toPost(urls);
    }
}
