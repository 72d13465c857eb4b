package dev.tideline.common.cache;

import dev.tideline.common.cache.Entry.Hit;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * The bytes of a cache entry. The random token makes every entry unlike any other, so that finding the same bytes
 * again proves that the key has not been touched.
 *
 * <pre>
 * lease   format (1), mark (4), token (8)
 * value   format (1), mark (4), token (8), expiry in ms (8), cost in ms (4), JSON or nothing for "absent"
 * </pre>
 */
final class Entries<V> {

    private static final int LEASE_BYTES = 1 + Integer.BYTES + Long.BYTES;
    private static final int JSON_OFFSET = LEASE_BYTES + Long.BYTES + Integer.BYTES;
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .build();

    private final Class<V> type;
    private final byte format;

    Entries(Class<V> type, int format) {
        this.type = type;
        this.format = (byte) format;
    }

    byte[] lease(int mark) {
        return start(LEASE_BYTES, mark).array();
    }

    byte[] value(int mark, Hit<V> hit) {
        byte[] json = hit.value().map(JSON::writeValueAsBytes).orElseGet(() -> new byte[0]);
        return start(JSON_OFFSET + json.length, mark)
                .putLong(hit.expiry().toEpochMilli())
                .putInt(Math.toIntExact(hit.cost().toMillis()))
                .put(json)
                .array();
    }

    Entry<V> read(int mark, byte[] bytes) {
        ByteBuffer entry = ByteBuffer.wrap(bytes);
        if (bytes.length < LEASE_BYTES || entry.get() != format || entry.getInt() != mark) {
            return new Entry.Miss<>();
        }
        if (bytes.length < JSON_OFFSET) {
            return bytes.length == LEASE_BYTES ? new Entry.Lease<>() : new Entry.Miss<>();
        }
        Instant expiry = Instant.ofEpochMilli(entry.position(LEASE_BYTES).getLong());
        Duration cost = Duration.ofMillis(entry.getInt());
        if (!entry.hasRemaining()) {
            return new Hit<>(Optional.empty(), expiry, cost);
        }
        try {
            V value = JSON.readValue(bytes, JSON_OFFSET, entry.remaining(), type);
            return value == null ? new Entry.Miss<>() : new Hit<>(Optional.of(value), expiry, cost);
        } catch (JacksonException unreadable) {
            return new Entry.Miss<>();
        }
    }

    private ByteBuffer start(int length, int mark) {
        return ByteBuffer.allocate(length)
                .put(format)
                .putInt(mark)
                .putLong(ThreadLocalRandom.current().nextLong());
    }
}
