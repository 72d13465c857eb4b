package dev.tideline.common.posts;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.people.Profile;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.annotation.JsonSerialize;

/** A post as the public API shows it. */
public record PostReply(
        PostId id,
        String kind,
        Profile author,
        @Nullable String text,
        @Nullable String link,
        List<Image> images,
        @JsonSerialize(using = ReplyTimes.class) Instant createdAt,

        @JsonSerialize(using = ReplyTimes.class) @Nullable Instant editedAt,

        @Nullable PostReply original) {

    public static PostReply of(Post post, Profile author) {
        return of(post, author, Optional.empty());
    }

    public static PostReply of(Post post, Profile author, Optional<PostReply> original) {
        return new PostReply(
                post.id(),
                post.kind().name(),
                author,
                post.text(),
                post.link(),
                post.images(),
                post.createdAt(),
                post.editedAt(),
                original.orElse(null));
    }
}
