package dev.tideline.common.cache;

import static java.util.Objects.requireNonNull;

import dev.tideline.common.redis.Session;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One multi-get, which lookups in several caches can share. It is sent when the first of them needs it. */
public final class Round {
    private final Session session;
    private final List<String> keys;
    private @Nullable Map<String, byte[]> stored;

    Round(Session session, List<String> keys) {
        this.session = session;
        this.keys = keys;
    }

    Session session() {
        return session;
    }

    byte[] bytesAt(String key) {
        if (stored == null) {
            stored = session.getAll(keys);
        }
        return requireNonNull(stored.get(key));
    }
}
