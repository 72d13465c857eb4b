package dev.tideline.feeds.merge;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.PostsApi;
import dev.tideline.common.posts.Slice;
import dev.tideline.common.redis.Redis;
import dev.tideline.common.redis.RedisView;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.common.visibility.Standing;
import dev.tideline.common.visibility.Visibility;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apiguardian.api.API;
import org.springframework.stereotype.Component;

/** Says where a feed's IDs come from: which timelines in Redis, and which authors' posts in Postgres. */
@Component
public class Sources extends RetiredSources {
    // The superclass only holds released methods that the product no longer calls.

    private final TimelineMerger merger;
    private final PostsApi posts;
    private final Counter fallbacks;

    Sources(TimelineMerger merger, PostsApi posts, Redis redis, DeliveryState delivery, MeterRegistry meters) {
        super(redis, delivery);
        this.merger = merger;
        this.posts = posts;
        this.fallbacks = meters.counter("tideline.feed.fallbacks");
    }

    /** Sends the first read of {@link #homeFeedOf} ahead. If this is not the reader's viewer, it is merely wasted. */
    @API(status = INTERNAL)
    public void prefetch(RedisView view, Viewer viewer, DeliveryState.Snapshot delivered, PostId before, int count) {
        merger.prefetch(view, timelinesOf(viewer, delivered.pulled()), before, count);
    }

    @API(status = INTERNAL)
    @Override
    public Candidates homeFeedOf(RedisView view, Viewer viewer, DeliveryState.Snapshot delivered, PostId after) {
        var wanted = new TimelineMerger.Wanted(timelinesOf(viewer, delivered.pulled()), viewer.followVersion(), after);
        return new Candidates(
                after,
                (before, count) -> merger.merge(view, wanted, before, count),
                (before, count) -> fromPostgres(authorsOf(viewer), before, after, count));
    }

    @API(status = INTERNAL)
    @Override
    public Candidates postsBy(RedisView view, UserId author) {
        var wanted = new TimelineMerger.Wanted(List.of(Timeline.postsBy(author)), 0, PostId.OLDEST);
        return new Candidates(
                PostId.OLDEST,
                (before, count) -> merger.merge(view, wanted, before, count),
                (before, count) -> fromPostgres(Set.of(author), before, PostId.OLDEST, count));
    }

    private Slice fromPostgres(Set<UserId> authors, PostId before, PostId after, int count) {
        fallbacks.increment();
        return posts.newest(new PostsApi.Query(authors, before, after, count));
    }

    /** Her feed, her own posts, and those of the pulled authors whom she reads. */
    private static List<Timeline> timelinesOf(Viewer viewer, Set<UserId> pulled) {
        List<Timeline> timelines =
                new ArrayList<>(List.of(Timeline.feedOf(viewer.id()), Timeline.postsBy(viewer.id())));
        Set<UserId> followees = viewer.followees();
        for (UserId author : pulled.size() < followees.size() ? pulled : followees) {
            if (pulled.contains(author) && followees.contains(author) && reads(viewer, author)) {
                timelines.add(Timeline.postsBy(author));
            }
        }
        return timelines;
    }

    private static Set<UserId> authorsOf(Viewer viewer) {
        return Stream.concat(Stream.of(viewer.id()), viewer.followees().stream())
                .filter(author -> reads(viewer, author))
                .collect(Collectors.toSet());
    }

    private static boolean reads(Viewer viewer, UserId author) {
        return Visibility.isInFeed(Standing.of(viewer, author));
    }
}
