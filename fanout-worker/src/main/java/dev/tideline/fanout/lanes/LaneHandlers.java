package dev.tideline.fanout.lanes;

import dev.tideline.common.events.Event;
import dev.tideline.common.events.Lane;
import dev.tideline.common.lookups.Invalidations;
import dev.tideline.common.posts.PostsApi;
import dev.tideline.fanout.delivery.Chunks;
import dev.tideline.fanout.delivery.Deliveries;
import dev.tideline.fanout.delivery.ImportDeliveries;
import dev.tideline.fanout.delivery.Resumptions;
import dev.tideline.fanout.refill.Refills;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Component;

/** Which handler serves which lane. */
@Component
class LaneHandlers {
    private final Invalidations invalidations;
    private final Deliveries deliveries;
    private final ImportDeliveries imports;
    private final Chunks chunks;
    private final Refills refills;
    private final Resumptions resumptions;
    private final PostsApi posts;

    LaneHandlers(
            Invalidations invalidations,
            Deliveries deliveries,
            ImportDeliveries imports,
            Chunks chunks,
            Refills refills,
            Resumptions resumptions,
            PostsApi posts) {
        this.invalidations = invalidations;
        this.deliveries = deliveries;
        this.imports = imports;
        this.chunks = chunks;
        this.refills = refills;
        this.resumptions = resumptions;
        this.posts = posts;
    }

    List<LaneHandler<?>> all() {
        return List.of(
                LaneHandler.of(Lane.INVALIDATIONS, Event.Invalidation.class, 500, Event::lane, invalidations::apply),
                new LaneHandler<>(Lane.POSTS, Event.Delivery.class, 50, Event.Delivery::authorId, deliveries::prepare),
                chunksOn(Lane.ONLINE_CHUNKS),
                chunksOn(Lane.CHUNKS),
                LaneHandler.of(
                        Lane.FEED_WORK, Event.FeedWork.class, 20, Event::key, events -> events.forEach(this::work)),
                LaneHandler.of(Lane.IMPORTS, Event.Imported.class, 100, Object::getClass, this::takeIn),
                LaneHandler.of(
                        Lane.IMPORT_CHUNKS,
                        Event.ImportChunkCut.class,
                        5,
                        Event::key,
                        events -> events.forEach(chunks::deliverImported)));
    }

    private LaneHandler<?> chunksOn(Lane lane) {
        return LaneHandler.of(lane, Event.ChunkCut.class, 1, Event::key, events -> events.forEach(chunks::deliver));
    }

    /** The more posts are delivered together, the more of them share an author or a reader. */
    private void takeIn(List<Event.Imported> events) {
        List<Event.ImportedPost> oldPosts = new ArrayList<>();
        for (Event.Imported event : events) {
            if (event instanceof Event.PostsImported imported) {
                oldPosts.addAll(imported.posts());
            } else if (event instanceof Event.PeopleImported imported) {
                invalidations.apply(List.of(imported));
            } else {
                throw new IllegalArgumentException("Nothing handles " + event.getClass());
            }
        }
        imports.deliver(oldPosts);
    }

    private void work(Event.FeedWork work) {
        if (work instanceof Event.Refill refill) {
            refills.handle(refill);
        } else if (work instanceof Event.PushResumed resumed) {
            resumptions.resumePushing(resumed);
        } else if (work instanceof Event.AvatarReplaced replaced) {
            posts.reviewAvatar(replaced.image());
        } else {
            throw new IllegalArgumentException("Nothing handles " + work);
        }
    }
}
