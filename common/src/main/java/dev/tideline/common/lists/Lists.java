package dev.tideline.common.lists;

import static java.util.stream.Collectors.toMap;
import static org.apiguardian.api.API.Status.INTERNAL;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apiguardian.api.API;

/** Helpers for lists. */
@API(status = INTERNAL)
public final class Lists {

    private Lists() {}

    /** Cuts a list into views of this size, of which the last may be shorter. */
    public static <T> List<List<T>> partition(List<T> all, int size) {
        return IntStream.iterate(0, from -> from < all.size(), from -> from + size)
                .mapToObj(from -> all.subList(from, Math.min(from + size, all.size())))
                .toList();
    }

    /** Pairs each key with the value at the same place. The keys must be distinct. */
    public static <K, V> Map<K, V> zip(List<K> keys, List<V> values) {
        return IntStream.range(0, keys.size()).boxed().collect(toMap(keys::get, values::get));
    }
}
