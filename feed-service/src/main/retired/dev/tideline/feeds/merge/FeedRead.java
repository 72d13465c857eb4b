package dev.tideline.feeds.merge;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.people.Viewer;
import java.util.function.Function;

/** @deprecated use {@code HomeFeed} */
@Deprecated
public final class FeedRead {
    private final PostId delivered;
    private final Function<Viewer, Candidates> candidates;

    FeedRead(PostId delivered, Function<Viewer, Candidates> candidates) {
        this.delivered = delivered;
        this.candidates = candidates;
    }

    /** The watermark from before anything was read: the candidates lack no post up to it. */
    public PostId delivered() {
        return delivered;
    }

    public Candidates candidatesFor(Viewer viewer) {
        return candidates.apply(viewer);
    }
}
