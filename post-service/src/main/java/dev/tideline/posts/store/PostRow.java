package dev.tideline.posts.store;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.Snowflakes;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.images.ImageUrls;
import dev.tideline.common.posts.Image;
import dev.tideline.common.posts.Post;
import dev.tideline.common.posts.PostFields;
import dev.tideline.common.posts.StoredKind;
import dev.tideline.common.records.Columns;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;
import org.springframework.data.relational.core.mapping.Embedded;
import org.springframework.data.relational.core.mapping.Table;

@Table("posts")
record PostRow(
        @Id long id,
        long authorId,
        String kind,
        String details,
        @Embedded(onEmpty = Embedded.OnEmpty.USE_EMPTY) PostFields fields,

        @Embedded(onEmpty = Embedded.OnEmpty.USE_NULL, prefix = "image_") @Nullable
        StoredImage image,

        Instant createdAt,
        Instant visibleAt,
        @Nullable Instant editedAt) {

    static final Columns<PostFields> FIELDS = new Columns<>(PostFields.class);

    static final String SELECT = """
            select id, author_id, kind, details, %s, created_at, visible_at, edited_at,
                   image_name, image_content_type, image_width, image_height, image_alt
            from posts
            """.formatted(FIELDS.names());

    /**
     * Reads a post that still has its details. By hand, because every new post and every cold page comes through here.
     */
    static PostRow read(ResultSet row) throws SQLException {
        String imageName = row.getString("image_name");
        OffsetDateTime editedAt = row.getObject("edited_at", OffsetDateTime.class);
        return new PostRow(
                row.getLong("id"),
                row.getLong("author_id"),
                row.getString("kind"),
                row.getString("details"),
                FIELDS.read(row),
                imageName == null
                        ? null
                        : new StoredImage(
                                imageName,
                                row.getString("image_content_type"),
                                row.getObject("image_width", Integer.class),
                                row.getObject("image_height", Integer.class),
                                row.getString("image_alt")),
                row.getObject("created_at", OffsetDateTime.class).toInstant(),
                row.getObject("visible_at", OffsetDateTime.class).toInstant(),
                editedAt == null ? null : editedAt.toInstant());
    }

    static PostRow of(PostId id, UserId author, Content content, Duration heldBack) {
        Instant now = Snowflakes.timeOf(id);
        StoredKind kind = StoredKind.of(content.kind());
        return new PostRow(
                id.value(),
                author.value(),
                kind.name(),
                kind.details(),
                content.fields(),
                content.image(),
                now,
                now.plus(heldBack),
                null);
    }

    Post toPost(ImageUrls urls) {
        List<Image> images =
                image == null ? List.of() : image.served(urls).stream().toList();
        return new Post(
                new PostId(id),
                new UserId(authorId),
                fields,
                createdAt,
                visibleAt,
                editedAt,
                images,
                new StoredKind(kind, details));
    }
}
