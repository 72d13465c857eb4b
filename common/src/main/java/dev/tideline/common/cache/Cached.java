package dev.tideline.common.cache;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apiguardian.api.API;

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

    /** The same entries in Redis, with each value prepared for its use as it is read or loaded. */
    @API(status = INTERNAL)
    public <P> Cached<K, P> prepared(Class<P> as, Function<V, P> prepare, Function<P, V> back) {
        Codec<P> preparing = new Codec<>() {
            @Override
            public void write(P value, Packer out) {
                codec.write(back.apply(value), out);
            }

            @Override
            public P read(Unpacker in) {
                return prepare.apply(codec.read(in));
            }
        };
        return new Cached<>(
                name,
                as,
                preparing,
                format,
                key,
                keys -> loader.apply(keys).entrySet().stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, loaded -> prepare.apply(loaded.getValue()))));
    }
}
