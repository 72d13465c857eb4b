package dev.tideline.bench.data;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.Snowflakes;
import java.time.Instant;

/** A post by a numbered user. */
public record Posting(long id, int author, Texts.Content content) {
    public Instant createdAt() {
        return Snowflakes.timeOf(new PostId(id));
    }
}
