package dev.tideline.feeds.ranking;

import dev.tideline.common.hydration.Hydrator;
import dev.tideline.common.hydration.Place;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.PostReply;
import dev.tideline.common.problems.Code;
import dev.tideline.common.problems.Problem;
import dev.tideline.feeds.paging.HomeFeed;
import dev.tideline.feeds.reposts.Repeats;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Ranks the newest posts of a home feed, and pages through that ranking. Only the order is saved. Each page looks its
 * posts up anew, so deletes, edits, blocks and unfollows show at once.
 */
@Component
class RankedFeed {
    record Page(List<PostReply> posts, @Nullable String next) {}

    private final HomeFeed home;
    private final Ranker ranker;
    private final Rankings rankings;
    private final Hydrator hydrator;
    private final RankingSettings settings;

    RankedFeed(HomeFeed home, Ranker ranker, Rankings rankings, Hydrator hydrator, RankingSettings settings) {
        this.home = home;
        this.ranker = ranker;
        this.rankings = rankings;
        this.hydrator = hydrator;
        this.settings = settings;
    }

    Page first(Viewer viewer, int limit, Repeats repeats) {
        List<PostReply> ranked = ranker.rank(viewer.id(), home.newest(viewer, settings.candidates(), repeats));
        if (ranked.size() <= limit) {
            return new Page(ranked, null);
        }
        long name =
                rankings.save(viewer.id(), ranked.stream().map(PostReply::id).toList());
        return new Page(ranked.subList(0, limit), new Cursor(name, limit).toString());
    }

    /** Looks for one post more than the page holds, to know whether there is a next page. */
    Page from(Viewer viewer, Cursor cursor, int limit) {
        List<PostId> ids = rankings.find(viewer.id(), cursor.ranking())
                .orElseThrow(
                        () -> new Problem(Code.CURSOR_EXPIRED, "This ranking is gone. Start again without a cursor."));
        List<PostReply> posts = new ArrayList<>();
        int position = cursor.position();
        for (int size = limit + 1; position < ids.size(); size *= 2) {
            List<PostId> batch = ids.subList(position, Math.min(position + size, ids.size()));
            Map<PostId, PostReply> visible = hydrator.show(viewer, Place.FEED, batch);
            for (PostId id : batch) {
                if (visible.containsKey(id) && posts.size() == limit) {
                    return new Page(posts, new Cursor(cursor.ranking(), position).toString());
                }
                Optional.ofNullable(visible.get(id)).ifPresent(posts::add);
                position++;
            }
        }
        return new Page(posts, null);
    }
}
