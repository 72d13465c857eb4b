package dev.tideline.posts.publish;

import dev.tideline.common.ids.Digests;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.posts.PostFields;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.records.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a user wants to post, checked. */
record Draft(
        PostFields fields,
        @Nullable String imageKey,
        @Nullable String imageAlt,
        @Nullable PostId repostOf) {
    Draft {
        if (repostOf != null && (fields.link() != null || imageKey != null)) {
            throw Problem.badField(
                    fields.link() != null ? "link" : "image_key",
                    Problem.Flaw.INVALID,
                    "cannot go with repost_of: a repost adds only text");
        }
        if (imageAlt != null && imageKey == null) {
            throw Problem.badField("image_alt", Problem.Flaw.INVALID, "needs an image_key");
        }
        if (fields.text() == null && fields.link() == null && imageKey == null && repostOf == null) {
            throw Problem.badField("text", Problem.Flaw.REQUIRED, "or link, image_key or repost_of is required");
        }
    }

    /** The same for every spelling of a body. It is stored, so it leaves out unset fields: more can be added. */
    String digest() {
        List<String> parts = new ArrayList<>();
        for (Shape.Field field : Shape.of(PostFields.class).fields()) {
            Object value = field.valueIn(fields);
            parts.addAll(Objects.equals(value, field.unset()) ? List.of() : named(field.name(), value));
        }
        parts.addAll(named("image_key", imageKey));
        parts.addAll(named("image_alt", imageAlt));
        parts.addAll(named("repost_of", repostOf));
        return Digests.of(parts);
    }

    private static List<String> named(String name, @Nullable Object value) {
        return value == null ? List.of() : List.of(name, value.toString());
    }
}
