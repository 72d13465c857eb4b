package dev.tideline.feeds.paging;

import dev.tideline.common.hydration.Place;
import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.PostReply;
import dev.tideline.feeds.merge.Candidates;
import dev.tideline.feeds.merge.FeedRead;
import dev.tideline.feeds.merge.Sources;
import java.util.List;
import org.springframework.stereotype.Component;

/**
 * Reads a page: take the next IDs that could be on it, keep the posts that the viewer may see, and go on until it is
 * full. A warm page takes one turn of that loop, and at most four rounds to Redis: viewer, timelines, posts, and what
 * the posts point to. It takes two if this process has met the reader and the posts before, and other pages have
 * shared her pulled authors' newest posts.
 */
@Component
public class HomeFeed {
    private final Lookups lookups;
    private final Sources sources;
    private final PageHydrator hydrator;

    HomeFeed(Lookups lookups, Sources sources, PageHydrator hydrator) {
        this.lookups = lookups;

        this.sources = sources;
        this.hydrator = hydrator;
    }

    Page read(Identity reader, PageRequest request) {
        FeedRead read = sources.begin(reader, request.before(), request.after(), request.needed());
        Viewer viewer = lookups.viewer(reader);
        return collect(viewer, request, read.candidatesFor(viewer)).build(read.delivered());
    }

    /** The top of her feed, newest first. */
    public List<PostReply> newest(Viewer viewer, int count) {
        return collect(viewer, new PageRequest(PostId.NEWEST, PostId.OLDEST, count), sources.homeFeedOf(viewer))
                .posts();
    }

    private PageBuilder collect(Viewer viewer, PageRequest request, Candidates candidates) {
        return new PageBuilder(request).fillFrom(candidates::below, ids -> hydrator.show(viewer, Place.FEED, ids));
    }
}
