package dev.tideline.feeds.paging;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.hydration.Hydrator;
import dev.tideline.common.hydration.Place;
import dev.tideline.common.hydration.ShownPost;
import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.lookups.PostsWithParts;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.PostReply;
import dev.tideline.common.posts.RepostCounts;
import dev.tideline.common.posts.Slice;
import dev.tideline.common.redis.Redis;
import dev.tideline.common.redis.RedisView;
import dev.tideline.feeds.merge.Candidates;
import dev.tideline.feeds.merge.DeliveryState;
import dev.tideline.feeds.merge.Sources;
import dev.tideline.feeds.reposts.Repeats;
import dev.tideline.feeds.reposts.RepostLookups;
import dev.tideline.feeds.reposts.RepostOptions;
import java.util.List;
import org.apiguardian.api.API;
import org.springframework.stereotype.Component;

/**
 * Reads a page of the home feed: take the next IDs that could be on it, keep the posts that the viewer may see, and go
 * on until it is full. A warm page goes through that loop once, and reads only the top of her feed from Redis. All the
 * rest is in the near cache, which the reply to that read proves to be current.
 */
@Component
public class HomeFeed {

    private static final int MOST_UNREAD = 100;

    /** @param more whether there may be more than were counted */
    record Unread(int count, boolean more) {}

    private final Redis redis;
    private final DeliveryState delivery;
    private final Lookups lookups;
    private final Sources sources;
    private final Hydrator hydrator;
    private final RepostLookups repostLookups;

    HomeFeed(
            Redis redis,
            DeliveryState delivery,
            Lookups lookups,
            Sources sources,
            Hydrator hydrator,
            RepostLookups repostLookups) {
        this.redis = redis;
        this.delivery = delivery;
        this.lookups = lookups;
        this.sources = sources;
        this.hydrator = hydrator;
        this.repostLookups = repostLookups;
    }

    /** The JSON of a page. */
    byte[] read(Identity reader, PageRequest request, RepostOptions reposts) {
        // How far delivery has come. This must be known before anything is read.
        DeliveryState.Snapshot delivered = delivery.forPageBelow(request.before());
        RedisView view = redis.view();

        // Who is it? If this process has met her, her feed is asked for at once. The viewer is then taken from the
        // near cache only when that reply is here, and with it every invalidation that came before.
        lookups.guessViewer(view, reader)
                .ifPresent(guess -> sources.prefetch(view, guess, delivered, request.before(), request.needed()));
        Viewer viewer = lookups.viewer(view, reader);

        OpenFeed feed = new OpenFeed(lookups, sources, hydrator, view, viewer, delivered);
        Candidates candidates = sources.homeFeedOf(view, viewer, delivered, request.after());
        PageBuilder page = new PageBuilder(request);
        while (page.needsMore()) {
            Slice next = candidates.below(page.cursor(), page.batch()); // Which IDs?
            PostsWithParts posts = lookups.postsWithParts(view, next.ids()); // Which posts?
            var visible = hydrator.visibleTo(viewer, Place.FEED, next.ids(), posts); // What may she see?
            page.add(next, feed.apply(reposts.repeats(), visible));
        }
        return page.build(feed.watermark()).toJson(count(reposts, view, viewer, page.posts()));
    }

    /** The JSON of the page just above a place. */
    byte[] readAbove(Identity reader, PostId place, int limit, RepostOptions reposts) {
        RedisView view = redis.view();
        Viewer viewer = lookups.viewer(view, reader);
        OpenFeed feed = open(viewer);
        UpwardPage page = feed.above(place, limit, reposts.repeats());
        return new Page(page.posts(), null, page.newer(feed.watermark()))
                .toJson(count(reposts, view, viewer, page.posts()), page.previous());
    }

    /** Others' posts above a place. */
    Unread unread(Identity reader, PostId after, Repeats repeats) {
        Viewer viewer = lookups.viewer(reader);
        OpenFeed.Top top = open(viewer)
                .top(
                        after,
                        MOST_UNREAD,
                        repeats,
                        shown -> !shown.post().author().equals(viewer.id()));
        return new Unread(top.posts().size(), top.hasMore());
    }

    /** @deprecated say what is to become of repeats */
    @Deprecated
    @SuppressWarnings("InlineMeSuggester") // Its replacement is internal.
    public List<PostReply> newest(Viewer viewer, int count) {
        return newest(viewer, count, Repeats.SHOWN);
    }

    /** The top of her feed, newest first. */
    @API(status = INTERNAL)
    public List<PostReply> newest(Viewer viewer, int count, Repeats repeats) {
        return open(viewer).top(PostId.OLDEST, count, repeats, any -> true).posts().stream()
                .map(ShownPost::reply)
                .toList();
    }

    /** Her feed as it is now. */
    @API(status = INTERNAL)
    public OpenFeed open(Viewer viewer) {
        DeliveryState.Snapshot delivered = delivery.forPageBelow(PostId.NEWEST);
        return new OpenFeed(lookups, sources, hydrator, redis.view(), viewer, delivered);
    }

    private RepostCounts count(RepostOptions reposts, RedisView view, Viewer viewer, List<ShownPost> posts) {
        return reposts.areCounted() ? repostLookups.of(view, viewer.id(), posts) : RepostCounts.NONE;
    }
}
