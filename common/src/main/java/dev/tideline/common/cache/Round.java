package dev.tideline.common.cache;

import dev.tideline.common.redis.Session;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** One multi-get, which lookups in several caches can share. It is sent when the first of them needs its result. */
public final class Round {
    private final Session session;
    private final List<String> keys = new ArrayList<>();
    private @Nullable List<byte[]> stored;

    Round(Session session) {
        this.session = session;
    }

    Session session() {
        return session;
    }

    /** Returns the key's place in this round. */
    int add(String key) {
        Assert.state(stored == null, "The round has been sent");
        keys.add(key);
        return keys.size() - 1;
    }

    int markAt(int place) {
        return session.mark(keys.get(place));
    }

    byte[] bytesAt(int place) {
        if (stored == null) {
            stored = session.values(keys);
        }
        return stored.get(place);
    }
}
