package dev.tideline.posts.publish;

import dev.tideline.common.ids.Digests;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.problems.Problem;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a user wants to post, checked. */
record Draft(
        @Nullable String text,
        @Nullable String link,
        @Nullable String imageKey,
        @Nullable String imageAlt,
        @Nullable PostId repostOf) {
    Draft {
        if (repostOf != null && (link != null || imageKey != null)) {
            throw Problem.badField(
                    link != null ? "link" : "image_key",
                    Problem.Flaw.INVALID,
                    "cannot go with repost_of: a repost adds only text");
        }
        if (imageAlt != null && imageKey == null) {
            throw Problem.badField("image_alt", Problem.Flaw.INVALID, "needs an image_key");
        }
        if (text == null && link == null && imageKey == null && repostOf == null) {
            throw Problem.badField("text", Problem.Flaw.REQUIRED, "or link, image_key or repost_of is required");
        }
    }

    /** The same for every spelling of a body. It is stored, so it leaves out unset fields: more can be added. */
    String digest() {
        return Digests.of(Stream.of(
                        field("text", text),
                        field("link", link),
                        field("image_key", imageKey),
                        field("image_alt", imageAlt),
                        field("repost_of", repostOf))
                .flatMap(List::stream)
                .toList());
    }

    private static List<String> field(String name, @Nullable Object value) {
        return value == null ? List.of() : List.of(name, value.toString());
    }
}
