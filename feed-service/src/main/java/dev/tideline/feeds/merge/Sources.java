package dev.tideline.feeds.merge;

import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.PostsApi;
import dev.tideline.common.posts.Slice;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Finds the candidates of a feed, in Redis as far as it knows them and in Postgres from there on. */
@Component
public class Sources {
    private final DeliveryState delivery;
    private final CachedSource cached;
    private final OwnReads ownReads;
    private final PostsApi posts;
    private final Counter fallbacks;

    Sources(DeliveryState delivery, CachedSource cached, OwnReads ownReads, PostsApi posts, MeterRegistry meters) {
        this.delivery = delivery;
        this.cached = cached;
        this.ownReads = ownReads;
        this.posts = posts;
        this.fallbacks = meters.counter("tideline.feed.fallbacks");
    }

    /** Takes the watermark, and then sends the read of her timelines ahead, if this process knows her. */
    public FeedRead begin(Identity reader, PostId before, PostId after, int needed) {
        PostId delivered = delivery.watermark();
        Optional<OwnReads.Started> early = ownReads.startEarly(reader, before, needed);
        return new FeedRead(delivered, viewer -> homeFeedOf(viewer, after, early));
    }

    /** @deprecated a page also needs the watermark, which {@link #begin} gives */
    @Deprecated
    @SuppressWarnings("InlineMeSuggester")
    public Function<Viewer, Candidates> startHomeFeed(Identity reader, PostId before, PostId after, int needed) {
        return begin(reader, before, after, needed)::candidatesFor;
    }

    public Candidates homeFeedOf(Viewer viewer) {
        return homeFeedOf(viewer, PostId.OLDEST, Optional.empty());
    }

    private Candidates homeFeedOf(Viewer viewer, PostId after, Optional<OwnReads.Started> early) {
        return new Candidates(
                after,
                (before, count) -> cached.homeFeed(viewer, before, after, count, early),
                (before, count) -> fromPostgres(authorsReadBy(viewer), before, after, count));
    }

    public Candidates postsBy(UserId author) {
        return new Candidates(
                PostId.OLDEST,
                (before, count) -> cached.postsBy(author, before, count),
                (before, count) -> fromPostgres(Set.of(author), before, PostId.OLDEST, count));
    }

    private Slice fromPostgres(Set<UserId> authors, PostId before, PostId after, int count) {
        fallbacks.increment();
        return posts.newest(new PostsApi.Query(authors, before, after, count));
    }

    private static Set<UserId> authorsReadBy(Viewer viewer) {
        return Stream.concat(Stream.of(viewer.id()), viewer.followees().stream())
                .filter(viewer::reads)
                .collect(Collectors.toSet());
    }
}
