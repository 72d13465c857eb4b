package dev.tideline.common.posts;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.people.Profile;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A post as the public API shows it. Apps rely on every field being there, also those that no post has yet. */
public record PostReply(
        PostId id,
        String kind,
        Profile author,
        @Nullable String text,
        @Nullable String link,
        List<Void> images,
        @JsonFormat(pattern = TIME, timezone = "UTC") Instant createdAt,

        @JsonFormat(pattern = TIME, timezone = "UTC") @Nullable
        Instant editedAt,

        @Nullable PostReply original) {

    private static final String TIME = "uuuu-MM-dd'T'HH:mm:ss.SSSX";

    public static PostReply of(Post post, Profile author) {
        return new PostReply(
                post.id(), "original", author, post.text(), post.link(), List.of(), post.createdAt(), null, null);
    }
}
