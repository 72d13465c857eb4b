package dev.tideline.common.cache;

import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Describes one kind of cached value.
 *
 * @param format entries of another format are misses. Raise it when a codec changes, unless that is a {@link RecordCodec}
 * @param loader reads from Postgres, and leaves out what does not exist
 */
public record Cached<K, V>(
        String name,
        Class<V> type,
        Codec<V> codec,
        int format,
        Function<K, String> key,
        Function<Set<K>, Map<K, V>> loader) {
    /** Stores values as JSON. */
    public Cached(String name, Class<V> type, int format, Function<K, String> key, Function<Set<K>, Map<K, V>> loader) {
        this(name, type, Codec.json(type), format, key, loader);
    }
}
