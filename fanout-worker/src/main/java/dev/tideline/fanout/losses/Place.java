package dev.tideline.fanout.losses;

import static dev.tideline.common.events.LaneState.NONE;

import dev.tideline.common.events.LaneState.Partition;
import java.util.Optional;

/**
 * The offsets of one partition, as they were last seen.
 *
 * @param passed every event before this offset is handled, or made up for by a rebuild
 * @param committed the workers' offset, which unlike {@code passed} can vanish, fall, or lie beyond the end
 */
record Place(long passed, long committed, long end) {
    /** That of a partition which has just been added. */
    static final Place UNUSED = new Place(0, NONE, 0);

    Optional<Gap> gapTo(Partition now) {
        if (now.end() < end || (now.committed() > now.end() && now.committed() != committed)) {
            return Optional.of(Gap.TRUNCATED);
        }
        // A worker that jumps over deleted events commits beyond the start. One that stands there has handled them.
        if (now.start() > passed && now.committed() != now.start()) {
            return Optional.of(Gap.EXPIRED);
        }
        if (committed != NONE && now.committed() == NONE && now.end() > passed) {
            return Optional.of(Gap.OFFSETS_LOST);
        }
        if (committed > end && now.committed() >= committed && now.end() >= committed) {
            return Optional.of(Gap.PERHAPS_SKIPPED);
        }
        return Optional.empty();
    }

    /** Only true if there is no gap, or the caches have been given up since Kafka said this. */
    Place movedTo(Partition now) {
        long handled = now.committed() > now.end() ? NONE : now.committed();
        return new Place(Math.max(passed, Math.max(now.start(), handled)), now.committed(), now.end());
    }
}
