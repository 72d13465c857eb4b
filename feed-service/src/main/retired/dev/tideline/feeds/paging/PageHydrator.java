package dev.tideline.feeds.paging;

import dev.tideline.common.hydration.Hydrator;
import dev.tideline.common.hydration.Place;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.PostReply;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** @deprecated use {@link Hydrator} */
@Deprecated
@Component
public class PageHydrator {

    private final Hydrator hydrator;

    PageHydrator(Hydrator hydrator) {
        this.hydrator = hydrator;
    }

    public Map<PostId, PostReply> show(Viewer viewer, Place place, List<PostId> ids) {
        return hydrator.show(viewer, place, ids);
    }
}
