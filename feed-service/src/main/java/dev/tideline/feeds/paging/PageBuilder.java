package dev.tideline.feeds.paging;

import dev.tideline.common.hydration.ShownPost;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.posts.Slice;
import dev.tideline.feeds.merge.Candidates;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Collects a page from slices that follow one another without a gap. It looks for one post more than the page holds,
 * which is how it knows whether there is a next page.
 */
final class PageBuilder {
    static final int MOST_SKIPPED_IN_A_ROW = 5_000;
    static final int LARGEST_BATCH = 1_000;

    private final PageRequest request;
    private final List<ShownPost> posts = new ArrayList<>();
    private PostId cursor;
    private int batch;
    private int skippedInARow;
    private @Nullable PostId next;

    PageBuilder(PageRequest request) {
        this.request = request;
        this.cursor = request.before();
        this.batch = request.needed();
    }

    /**
     * Builds a whole page. {@link HomeFeed#read} spells the same loop out, step by step.
     *
     * @param visible gives what the viewer may see of some posts
     */
    static PageBuilder filled(
            PageRequest request, Candidates candidates, Function<List<PostId>, Map<PostId, ShownPost>> visible) {
        PageBuilder page = new PageBuilder(request);
        while (page.needsMore()) {
            Slice next = candidates.below(page.cursor(), page.batch());
            page.add(next, visible.apply(next.ids()));
        }
        return page;
    }

    boolean needsMore() {
        return next == null && cursor.justBelow().isAbove(request.after());
    }

    /** The next slice must start just below this. */
    PostId cursor() {
        return cursor;
    }

    /** How many IDs to look at next. It doubles, so a long run of filtered posts takes few rounds. */
    int batch() {
        return batch;
    }

    List<ShownPost> posts() {
        return posts;
    }

    /** Null if nothing older matches. */
    @Nullable
    PostId next() {
        return next;
    }

    /** @param visible what the viewer may see of the slice's posts */
    void add(Slice slice, Map<PostId, ShownPost> visible) {
        for (PostId id : slice.ids()) {
            if (next == null) {
                add(id, visible.get(id));
            }
        }
        cursor = slice.floor().justAbove();
        batch = Math.min(batch * 2, LARGEST_BATCH);
    }

    private void add(PostId id, @Nullable ShownPost post) {
        if (post == null) {
            skippedInARow++;
            next = skippedInARow > MOST_SKIPPED_IN_A_ROW ? id : null;
        } else if (posts.size() == request.limit()) {
            next = posts.get(posts.size() - 1).post().id();
        } else {
            posts.add(post);
            skippedInARow = 0;
        }
    }

    /** A refresh may skip what is delivered and was asked for, and need never go further back than the last one. */
    Page build(PostId delivered) {
        long covered = Math.min(delivered.value(), request.before().justBelow().value());
        return new Page(
                posts, next, new PostId(Math.max(covered, request.after().value())));
    }
}
