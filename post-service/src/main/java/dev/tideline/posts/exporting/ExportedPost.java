package dev.tideline.posts.exporting;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tideline.common.data.AppData;
import dev.tideline.common.posts.Image;
import dev.tideline.common.posts.Post;
import dev.tideline.common.posts.ReplyTimes;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.annotation.JsonSerialize;

/** A row of the file {@code posts}. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record ExportedPost(
        String externalId,
        String author,
        @JsonSerialize(using = ReplyTimes.class) Instant createdAt,
        @JsonSerialize(using = ReplyTimes.class) @Nullable Instant editedAt,
        @Nullable String text,
        @Nullable String link,
        @Nullable String repostOf,
        List<Picture> images,
        @Nullable AppData data) {

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Picture(
            String url,
            String contentType,
            @Nullable Integer width,
            @Nullable Integer height,
            @Nullable String alt) {
        static Picture of(Image image) {
            return new Picture(image.url(), image.contentType(), image.width(), image.height(), image.alt());
        }
    }

    static ExportedPost of(Post post, String subject, @Nullable String repostOf) {
        return new ExportedPost(
                requireNonNullElse(post.fields().externalId(), post.id().toString()),
                subject,
                post.createdAt(),
                post.editedAt(),
                post.text(),
                post.link(),
                repostOf,
                post.images().stream().map(Picture::of).toList(),
                post.fields().data());
    }
}
