package dev.tideline.common.ids;

import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** An unchangeable set of IDs in one sorted array, which comes out of a cache entry in a single copy. */
public final class IdSet<T> extends AbstractSet<T> {
    /** One type of ID. */
    public record Of<T>(Class<T> type, LongFunction<T> wrap, ToLongFunction<T> unwrap) {
        public Set<T> fromSorted(long[] values) {
            return new IdSet<>(this, values);
        }

        public long[] toSorted(Set<T> ids) {
            return ids.stream().mapToLong(unwrap).sorted().toArray();
        }
    }

    public static final Of<UserId> USERS = new Of<>(UserId.class, UserId::new, UserId::value);
    public static final Of<PostId> POSTS = new Of<>(PostId.class, PostId::new, PostId::value);

    private final Of<T> kind;
    private final long[] values;

    private IdSet(Of<T> kind, long[] values) {
        this.kind = kind;
        this.values = values;
    }

    @Override
    public boolean contains(@Nullable Object id) {
        return values.length > 0
                && kind.type().isInstance(id)
                && Arrays.binarySearch(
                                values, kind.unwrap().applyAsLong(kind.type().cast(id)))
                        >= 0;
    }

    @Override
    public Iterator<T> iterator() {
        return Arrays.stream(values).mapToObj(kind.wrap()).iterator();
    }

    @Override
    public int size() {
        return values.length;
    }
}
