package dev.tideline.posts.store;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.Snowflakes;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.images.ImageUrls;
import dev.tideline.common.posts.Image;
import dev.tideline.common.posts.Post;
import dev.tideline.common.posts.StoredKind;
import java.time.Duration;
import java.time.Instant;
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
        @Nullable String text,
        @Nullable String link,

        @Embedded(onEmpty = Embedded.OnEmpty.USE_NULL, prefix = "image_") @Nullable
        StoredImage image,

        Instant createdAt,
        Instant visibleAt,
        @Nullable Instant editedAt,
        @Nullable Instant deletedAt) {

    static PostRow of(PostId id, UserId author, Content content, Duration heldBack) {
        Instant now = Snowflakes.timeOf(id);
        StoredKind kind = StoredKind.of(content.kind());
        return new PostRow(
                id.value(),
                author.value(),
                kind.name(),
                kind.details(),
                content.text(),
                content.link(),
                content.image(),
                now,
                now.plus(heldBack),
                null,
                null);
    }

    Post toPost(ImageUrls urls) {
        List<Image> images =
                image == null ? List.of() : image.served(urls).stream().toList();
        return new Post(
                new PostId(id),
                new UserId(authorId),
                text,
                link,
                createdAt,
                visibleAt,
                editedAt,
                images,
                new StoredKind(kind, details));
    }
}
