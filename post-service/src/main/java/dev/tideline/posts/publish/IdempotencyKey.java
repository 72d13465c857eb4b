package dev.tideline.posts.publish;

import dev.tideline.common.problems.Problem;
import java.util.regex.Pattern;

/** Names one attempt to post, however often it is sent. */
record IdempotencyKey(String value) {
    static final String HEADER = "Idempotency-Key";
    private static final Pattern FORM = Pattern.compile("\\p{ASCII}{1,255}");

    IdempotencyKey {
        if (!FORM.matcher(value).matches()) {
            throw Problem.badField(HEADER, Problem.Flaw.INVALID, "must be 1 to 255 ASCII characters");
        }
    }
}
