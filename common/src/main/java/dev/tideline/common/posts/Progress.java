package dev.tideline.common.posts;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import java.time.Instant;
import java.util.Map;
import java.util.function.Predicate;
import org.apiguardian.api.API;

/**
 * How far new posts have come on their way to the feeds: an ID up to which all have passed some point, and the
 * held-back posts that are exceptions. An old value is still true, and merely low.
 *
 * @param upTo every post up to this ID has come this far, but for those that are held back
 * @param heldBack the few authors who have such posts, each with his oldest
 * @param asOf when post-service looked, by the database's clock. What is not held back was due by then
 */
@API(status = INTERNAL)
public record Progress(PostId upTo, Map<UserId, PostId> heldBack, Instant asOf) {
    public static final Progress NONE = new Progress(PostId.OLDEST, Map.of(), Instant.EPOCH);

    /** If more have held-back posts, {@code upTo} stays below those of the rest. */
    public static final int MOST_AUTHORS = 1_000;

    public Progress {
        heldBack = Map.copyOf(heldBack);
    }

    /** Whether this post, if it is not held back now, has come this far. */
    public boolean covers(PostId post, UserId author) {
        return !post.isAbove(upTo)
                && heldBack.getOrDefault(author, PostId.NEWEST).isAbove(post);
    }

    /** The ID up to which nothing by these authors is still to come. */
    public PostId upToFor(Predicate<UserId> authors) {
        PostId complete = upTo;
        for (Map.Entry<UserId, PostId> oldest : heldBack.entrySet()) {
            if (!oldest.getValue().isAbove(complete) && authors.test(oldest.getKey())) {
                complete = oldest.getValue().justBelow();
            }
        }
        return complete;
    }
}
