package dev.tideline.posts.publish;

import dev.tideline.common.ids.Digests;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.Snowflakes;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.posts.Post;
import dev.tideline.common.problems.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a user wants to post, checked. */
record Draft(@Nullable String text, @Nullable String link) {
    Draft {
        if (text == null && link == null) {
            throw Problem.badField("text", Problem.Flaw.REQUIRED, "or link is required");
        }
    }

    /** The same for every spelling of a body. It is stored, so it leaves out unset fields: more can be added. */
    String digest() {
        List<String> fields = new ArrayList<>();
        if (text != null) {
            fields.addAll(List.of("text", text));
        }
        if (link != null) {
            fields.addAll(List.of("link", link));
        }
        return Digests.of(fields);
    }

    Post toPost(PostId id, UserId author, Duration heldBack) {
        Instant now = Snowflakes.timeOf(id);
        return new Post(id, author, text, link, now, now.plus(heldBack));
    }
}
