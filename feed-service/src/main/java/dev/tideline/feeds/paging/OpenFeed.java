package dev.tideline.feeds.paging;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.hydration.Hydrator;
import dev.tideline.common.hydration.Place;
import dev.tideline.common.hydration.ShownPost;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.redis.RedisView;
import dev.tideline.feeds.merge.Ascent;
import dev.tideline.feeds.merge.Candidates;
import dev.tideline.feeds.merge.DeliveryState;
import dev.tideline.feeds.merge.Sources;
import dev.tideline.feeds.reposts.Repeats;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apiguardian.api.API;

/** One reader's home feed, for the reads of one request: downwards, upwards, and with or without repeats. */
@API(status = INTERNAL)
public final class OpenFeed {
    private final Lookups lookups;
    private final Sources sources;
    private final Hydrator hydrator;
    private final RedisView view;
    private final Viewer viewer;
    private final DeliveryState.Snapshot delivered;

    OpenFeed(
            Lookups lookups,
            Sources sources,
            Hydrator hydrator,
            RedisView view,
            Viewer viewer,
            DeliveryState.Snapshot delivered) {
        this.lookups = lookups;
        this.sources = sources;
        this.hydrator = hydrator;
        this.view = view;
        this.viewer = viewer;
        this.delivered = delivered;
    }

    /**
     * The top of a feed.
     *
     * @param hasMore whether it has left out older posts, or has stopped looking for them
     */
    @API(status = INTERNAL)
    public record Top(List<ShownPost> posts, boolean hasMore) {}

    public PostId watermark() {
        return delivered.watermarkFor(viewer);
    }

    /** The newest posts above a place that are delivered and wanted. */
    public Top top(PostId after, int count, Repeats repeats, Predicate<ShownPost> isWanted) {
        var request = new PageRequest(PostId.NEWEST, after, count);
        return walk(sources.homeFeedOf(view, viewer, delivered, after), request, repeats, isWanted);
    }

    /** The newest posts above a place, from Postgres: also those that are not delivered yet. */
    public Top storedTop(PostId after, int count, Repeats repeats) {
        var request = new PageRequest(PostId.NEWEST, after, count);
        return walk(sources.storedHomeFeedOf(viewer, after), request, repeats, any -> true);
    }

    /** Whether a post is a repeat, in a feed that has these posts too, although they may not be delivered yet. */
    public boolean isRepeat(ShownPost post, List<PostId> undelivered) {
        if (!post.post().isPlainRepost()) {
            return false;
        }
        PostId id = post.post().id();
        Map<PostId, ShownPost> stretch =
                visibleAmong(undelivered.stream().filter(id::isAbove).toList());
        entriesBelow(id).forEach(entry -> stretch.put(entry.post().id(), entry));
        stretch.put(id, post);
        return Repeats.among(stretch.values()).contains(id);
    }

    UpwardPage above(PostId place, int limit, Repeats repeats) {
        Ascent ascent = sources.homeFeedAbove(view, viewer, delivered, place);
        UpwardPage page = new UpwardPage(place, limit);
        while (page.needsMore()) {
            List<PostId> next = ascent.above(page.cursor(), page.batch());
            page.add(next, apply(repeats, visibleAmong(next)));
        }
        return page;
    }

    /** @param stretch all that she may see between two places of her feed */
    Map<PostId, ShownPost> apply(Repeats repeats, Map<PostId, ShownPost> stretch) {
        if (repeats == Repeats.SHOWN
                || stretch.values().stream().noneMatch(entry -> entry.post().isPlainRepost())) {
            return stretch;
        }
        List<ShownPost> deeper = new ArrayList<>(stretch.values());
        deeper.addAll(entriesBelow(Collections.min(stretch.keySet())));
        Map<PostId, ShownPost> kept = new HashMap<>(stretch);
        kept.keySet().removeAll(Repeats.among(deeper));
        return kept;
    }

    private List<ShownPost> entriesBelow(PostId place) {
        var request = new PageRequest(place, PostId.OLDEST, Repeats.ENTRIES_BELOW);
        return walk(sources.homeFeedOf(view, viewer, delivered, PostId.OLDEST), request, Repeats.SHOWN, any -> true)
                .posts();
    }

    private Top walk(Candidates candidates, PageRequest request, Repeats repeats, Predicate<ShownPost> isWanted) {
        PageBuilder page = PageBuilder.filled(request, candidates, ids -> {
            Map<PostId, ShownPost> shown = apply(repeats, visibleAmong(ids));
            shown.values().removeIf(isWanted.negate());
            return shown;
        });
        return new Top(page.posts(), page.next() != null);
    }

    private Map<PostId, ShownPost> visibleAmong(List<PostId> ids) {
        return hydrator.visibleTo(viewer, Place.FEED, ids, lookups.postsWithParts(view, ids));
    }
}
