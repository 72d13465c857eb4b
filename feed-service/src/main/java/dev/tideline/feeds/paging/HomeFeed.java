package dev.tideline.feeds.paging;

import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.Slice;
import dev.tideline.feeds.merge.DeliveryState;
import dev.tideline.feeds.merge.Sources;
import org.springframework.stereotype.Component;

/**
 * Reads a page: take the next IDs that could be on it, keep the posts that the viewer may see, and go on until it is
 * full. A warm page takes one turn of the loop, and four rounds to Redis: viewer, timelines, posts, authors.
 */
@Component
class HomeFeed {
    private final Lookups lookups;
    private final Sources sources;
    private final Hydrator hydrator;
    private final DeliveryState delivery;

    HomeFeed(Lookups lookups, Sources sources, Hydrator hydrator, DeliveryState delivery) {
        this.delivery = delivery;
        this.lookups = lookups;
        this.sources = sources;
        this.hydrator = hydrator;
    }

    Page read(Identity reader, PageRequest request) {
        PostId delivered = delivery.watermark(); // before anything that it speaks for is read
        Viewer viewer = lookups.viewer(reader);
        Sources.Candidates candidates = sources.of(viewer, request.after());
        PageBuilder page = new PageBuilder(request);
        while (page.needsMore()) {
            Slice slice = candidates.below(page.place(), page.batch());
            page.add(slice, hydrator.visibleTo(viewer, slice.ids()));
        }
        return page.build(delivered);
    }
}
