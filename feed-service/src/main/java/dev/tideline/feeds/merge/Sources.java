package dev.tideline.feeds.merge;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.Slice;
import dev.tideline.common.redis.Redis;
import dev.tideline.common.redis.RedisView;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.common.visibility.Visibility;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apiguardian.api.API;
import org.springframework.stereotype.Component;

/** Says where a feed's IDs come from: which timelines in Redis, and which authors' posts in Postgres. */
@Component
public class Sources extends RetiredSources {
    // The superclass only holds released methods that the product no longer calls.

    /** How far down from the top Redis is asked for a page that goes upwards. */
    private static final int ASCENT_REACH = 500;

    private final TimelineMerger merger;
    private final Fallback fallback;

    Sources(TimelineMerger merger, Fallback fallback, Redis redis, DeliveryState delivery) {
        super(redis, delivery);
        this.merger = merger;
        this.fallback = fallback;
    }

    /** Sends the first read of {@link #homeFeedOf} ahead. If this is not the reader's viewer, it is merely wasted. */
    @API(status = INTERNAL)
    public void prefetch(RedisView view, Viewer viewer, DeliveryState.Snapshot delivered, PostId before, int count) {
        merger.prefetch(view, timelinesOf(viewer, delivered.pulled()), before, count);
    }

    @API(status = INTERNAL)
    @Override
    public Candidates homeFeedOf(RedisView view, Viewer viewer, DeliveryState.Snapshot delivered, PostId after) {
        var wanted = homeTimelinesOf(viewer, delivered, after);
        return new Candidates(
                after,
                (before, count) -> merger.merge(view, wanted, before, count),
                (before, count) -> fallback.inPlaceOf(authorsOf(viewer, viewer.followees()), before, after, count));
    }

    /** The same from Postgres alone, which also has the posts that are not delivered yet. */
    @API(status = INTERNAL)
    public Candidates storedHomeFeedOf(Viewer viewer, PostId after) {
        return new Candidates(
                after,
                (before, count) -> Slice.unknown(before),
                (before, count) -> fallback.inPlaceOf(authorsOf(viewer, viewer.followees()), before, after, count));
    }

    /** The same, upwards from a place. */
    @API(status = INTERNAL)
    public Ascent homeFeedAbove(RedisView view, Viewer viewer, DeliveryState.Snapshot delivered, PostId above) {
        var wanted = homeTimelinesOf(viewer, delivered, above);
        return new Ascent(
                Candidates.unlessAway(
                        (before, count) -> merger.merge(view, wanted, before, count), PostId.NEWEST, ASCENT_REACH),
                (place, count) -> fallback.justAbove(authorsOf(viewer, viewer.followees()), place, count));
    }

    /** An author's posts, as others get them. */
    @API(status = INTERNAL)
    @Override
    public Candidates postsBy(RedisView view, UserId author) {
        return postsIn(view, List.of(Timeline.postsBy(author)));
    }

    /** The same with those that are held back. */
    @API(status = INTERNAL)
    public Candidates ownPostsOf(RedisView view, Viewer viewer) {
        return postsIn(view, ownTimelinesOf(viewer));
    }

    private Candidates postsIn(RedisView view, List<Timeline> timelines) {
        var wanted = new TimelineMerger.Wanted(timelines, 0, 0, PostId.OLDEST);
        return new Candidates(
                PostId.OLDEST,
                (before, count) -> merger.merge(view, wanted, before, count),
                (before, count) -> fallback.inPlaceOf(timelines, before, PostId.OLDEST, count));
    }

    private static TimelineMerger.Wanted homeTimelinesOf(
            Viewer viewer, DeliveryState.Snapshot delivered, PostId after) {
        return new TimelineMerger.Wanted(
                timelinesOf(viewer, delivered.pulled()),
                viewer.followVersion(),
                viewer.followees().size(),
                after);
    }

    /** Her feed, and what is not pushed to it. */
    private static List<Timeline> timelinesOf(Viewer viewer, Set<UserId> pulled) {
        List<Timeline> timelines = new ArrayList<>(List.of(Timeline.feedOf(viewer.id())));
        timelines.addAll(authorsOf(viewer, pulled));
        return timelines;
    }

    /** Her own posts, and the posts of those among these authors whom she reads. */
    private static List<Timeline> authorsOf(Viewer viewer, Set<UserId> among) {
        List<Timeline> timelines = new ArrayList<>(ownTimelinesOf(viewer));
        Set<UserId> followees = viewer.followees();
        for (UserId author : among.size() < followees.size() ? among : followees) {
            if (among.contains(author) && followees.contains(author) && Visibility.reads(viewer, author)) {
                timelines.add(Timeline.postsBy(author));
            }
        }
        return timelines;
    }

    private static List<Timeline> ownTimelinesOf(Viewer viewer) {
        return List.of(Timeline.postsBy(viewer.id()), Timeline.heldBackOf(viewer.id()));
    }
}
