package dev.tideline.common.posts;

import dev.tideline.common.ids.PostId;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * A stretch of post IDs without a gap: all that lie below the place asked for and above the floor, newest first. About
 * the floor itself and what lies below, it says nothing.
 */
public record Slice(List<PostId> ids, PostId floor) {

    /** Says nothing about any post below {@code before}. */
    public static Slice unknown(PostId before) {
        return new Slice(List.of(), before.justBelow());
    }

    /** The union, each ID once, as far down as all the slices are complete. */
    public static Slice merge(List<Slice> slices) {
        PostId floor =
                Collections.max(slices, Comparator.comparing(Slice::floor)).floor();
        List<PostId> ids = slices.stream()
                .flatMap(slice -> slice.ids.stream())
                .filter(id -> id.isAbove(floor))
                .distinct()
                .sorted(Comparator.reverseOrder())
                .toList();
        return new Slice(ids, floor);
    }

    /** Whether it says anything about the posts below {@code before}. */
    public boolean reachesBelow(PostId before) {
        return before.justBelow().isAbove(floor);
    }

    public Slice below(PostId before) {
        return reachesBelow(before)
                ? new Slice(ids.stream().filter(before::isAbove).toList(), floor)
                : unknown(before);
    }

    public Slice above(PostId after) {
        return after.isAbove(floor)
                ? new Slice(ids.stream().filter(id -> id.isAbove(after)).toList(), after)
                : this;
    }

    /** At most the newest {@code count}; the first ID left out becomes the floor. */
    public Slice newest(int count) {
        return ids.size() > count ? new Slice(ids.subList(0, count), ids.get(count)) : this;
    }
}
