package dev.tideline.common.timeline;

import dev.tideline.common.ids.PostId;
import java.time.Instant;

/**
 * What a timeline's header and size say about it, without its IDs.
 *
 * @param size the number of IDs above the floor
 * @param stamp the graph version that its fill read; 0 for an author's posts
 * @param readAt the minute in which its life was last renewed by a read
 */
public record Summary(int size, PostId floor, long stamp, Instant readAt) {

    /** Whether a deep fill would lower the floor. */
    public boolean canDeepen(int cap) {
        return size < cap && floor.isAbove(PostId.OLDEST);
    }
}
