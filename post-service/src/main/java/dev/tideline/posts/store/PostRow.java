package dev.tideline.posts.store;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.posts.Post;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;
import org.springframework.data.relational.core.mapping.Table;

@Table("posts")
record PostRow(
        @Id long id,
        long authorId,
        @Nullable String text,
        @Nullable String link,
        Instant createdAt,
        Instant visibleAt,
        @Nullable Instant deletedAt) {
    static PostRow of(Post post) {
        return new PostRow(
                post.id().value(),
                post.author().value(),
                post.text(),
                post.link(),
                post.createdAt(),
                post.visibleAt(),
                null);
    }

    Post toPost() {
        return new Post(new PostId(id), new UserId(authorId), text, link, createdAt, visibleAt);
    }
}
