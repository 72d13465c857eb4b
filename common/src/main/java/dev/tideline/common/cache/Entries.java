package dev.tideline.common.cache;

import dev.tideline.common.cache.Entry.Hit;
import dev.tideline.common.redis.Copy;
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
final class Entries<V> implements Copy.Decoder<Entry<V>> {

    private final Codec<V> codec;
    private final int format;

    Entries(Codec<V> codec, int format) {
        this.codec = codec;
        this.format = format & 0xFF;
    }

    byte[] lease(int mark) {
        return start(mark).toBytes();
    }

    byte[] value(int mark, Hit<V> hit) {
        Packer out = start(mark).number(hit.expiryMillis()).integer(hit.costMillis());
        Optional.ofNullable(hit.value()).ifPresent(value -> codec.write(value, out));
        return out.toBytes();
    }

    @Override
    public Entry<V> read(int mark, byte[] bytes) {
        return Unpacker.readAll(bytes, in -> read(mark, in)).orElseGet(Entry.Miss::new);
    }

    private Optional<Entry<V>> read(int mark, Unpacker in) {
        if (in.count() != format || in.integer() != mark) {
            return Optional.empty();
        }
        in.number(); // The token is only ever compared as bytes.
        if (in.isAtEnd()) {
            return Optional.of(new Entry.Lease<>());
        }
        long expiry = in.number();
        int cost = in.integer();
        return Optional.of(new Hit<>(in.isAtEnd() ? null : codec.read(in), expiry, cost));
    }

    private Packer start(int mark) {
        return new Packer()
                .count(format)
                .integer(mark)
                .number(ThreadLocalRandom.current().nextLong());
    }
}
