package dev.tideline.common.cache;

import dev.tideline.common.cache.Entry.Hit;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The bytes of a cache entry. The random token makes every entry unlike any other, so that finding the same bytes
 * again proves that the key has not been touched.
 *
 * <pre>
 * lease   format (1), mark (4), token (8)
 * value   format (1), mark (4), token (8), expiry in ms (8), cost in ms (4), what the codec wrote, or nothing for "absent"
 * </pre>
 */
final class Entries<V> {

    private static final int LEASE_BYTES = 1 + Integer.BYTES + Long.BYTES;
    private static final int VALUE_OFFSET = LEASE_BYTES + Long.BYTES + Integer.BYTES;

    private final Codec<V> codec;
    private final byte format;

    Entries(Codec<V> codec, int format) {
        this.codec = codec;
        this.format = (byte) format;
    }

    byte[] lease(int mark) {
        return start(LEASE_BYTES, mark).array();
    }

    byte[] value(int mark, Hit<V> hit) {
        Packer packer = new Packer();
        hit.value().ifPresent(value -> codec.write(value, packer));
        byte[] packed = packer.toBytes();
        return start(VALUE_OFFSET + packed.length, mark)
                .putLong(hit.expiry().toEpochMilli())
                .putInt(Math.toIntExact(hit.cost().toMillis()))
                .put(packed)
                .array();
    }

    Entry<V> read(int mark, byte[] bytes) {
        ByteBuffer entry = ByteBuffer.wrap(bytes);
        if (bytes.length < LEASE_BYTES || entry.get() != format || entry.getInt() != mark) {
            return new Entry.Miss<>();
        }
        if (bytes.length < VALUE_OFFSET) {
            return bytes.length == LEASE_BYTES ? new Entry.Lease<>() : new Entry.Miss<>();
        }
        Instant expiry = Instant.ofEpochMilli(entry.position(LEASE_BYTES).getLong());
        Duration cost = Duration.ofMillis(entry.getInt());
        if (!entry.hasRemaining()) {
            return new Hit<>(Optional.empty(), expiry, cost);
        }
        try {
            Unpacker packed = new Unpacker(bytes, VALUE_OFFSET);
            V value = codec.read(packed);
            return packed.isAtEnd() ? new Hit<>(Optional.of(value), expiry, cost) : new Entry.Miss<>();
        } catch (RuntimeException unreadable) {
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
