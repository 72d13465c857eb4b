package dev.tideline.common.ids;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** A post's ID, or a place between posts. A newer post has a higher ID. */
public record PostId(long value) implements Comparable<PostId> {

    /** Older than every post. */
    public static final PostId OLDEST = new PostId(0);

    /** Newer than every post. */
    public static final PostId NEWEST = new PostId(Long.MAX_VALUE);

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static PostId parse(String text) {
        return new PostId(Ids.parse(text));
    }

    public boolean isAbove(PostId other) {
        return value > other.value;
    }

    public PostId justAbove() {
        return new PostId(value + 1);
    }

    public PostId justBelow() {
        return new PostId(value - 1);
    }

    @Override
    public int compareTo(PostId other) {
        return Long.compare(value, other.value);
    }

    @JsonValue
    @Override
    public String toString() {
        return Long.toString(value);
    }
}
