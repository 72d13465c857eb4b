package dev.tideline.common.cache;

import static java.util.Objects.requireNonNull;

import tools.jackson.databind.json.JsonMapper;

/** How one kind of value is stored in a cache entry. */
public interface Codec<V> {
    void write(V value, Packer out);

    /** May throw any {@link RuntimeException} for bytes that it did not write, which makes the entry a miss. */
    V read(Unpacker in);

    /** For values that are too few for their form to matter. */
    static <V> Codec<V> json(Class<V> type) {
        return new Codec<>() {
            @Override
            public void write(V value, Packer out) {
                out.text(JsonMapper.shared().writeValueAsString(value));
            }

            @Override
            public V read(Unpacker in) {
                return requireNonNull(JsonMapper.shared().readValue(in.text(), type));
            }
        };
    }
}
