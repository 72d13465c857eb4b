package dev.tideline.posts.publish;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.posts.PostFields;
import dev.tideline.common.problems.Problem;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** The rules that span a post's fields. They hold however it comes about: posted, edited or imported. */
@API(status = INTERNAL)
public final class PostRules {
    private PostRules() {}

    /** Refuses a post that breaks one. {@code imageField} is the field that has its pictures, or null without any. */
    public static void check(PostFields fields, @Nullable String imageField, boolean isRepost) {
        String beyondText = fields.link() != null ? "link" : imageField;
        if (isRepost && beyondText != null) {
            throw Problem.badField(
                    beyondText, Problem.Flaw.INVALID, "cannot go with repost_of: a repost adds only text and data");
        }
        if (!isRepost && fields.text() == null && fields.data() == null && beyondText == null) {
            throw Problem.badField(
                    "text", Problem.Flaw.REQUIRED, "is required in a post without link, images, data or repost_of");
        }
    }
}
