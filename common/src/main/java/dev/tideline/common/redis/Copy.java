package dev.tideline.common.redis;

import static org.apiguardian.api.API.Status.INTERNAL;

import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * What one Redis key held when it was read, as the {@link NearCache} keeps it. However many requests use it, it is
 * decoded once.
 */
@API(status = INTERNAL)
public final class Copy {

    /** Gives stored bytes their meaning. The mark is that of the server that had them: see {@link Session#mark}. */
    public interface Decoder<T> {
        T read(int mark, byte[] bytes);
    }

    private final byte[] bytes;
    private final int mark;
    private final Epoch epoch;
    private volatile @Nullable Object decoded;
    private @Nullable Decoder<?> decodedBy;

    Copy(byte[] bytes, int mark, Epoch epoch) {
        this.bytes = bytes;
        this.mark = mark;
        this.epoch = epoch;
    }

    /** Empty if there was no such key. */
    public byte[] bytes() {
        return bytes;
    }

    /** The first decoder's result is kept for all who ask with that decoder, so it must be immutable. */
    @SuppressWarnings({"unchecked", "ReferenceEquality"})
    public <T> T decode(Decoder<T> decoder) {
        Object known = decoded;
        if (known != null && decodedBy == decoder) {
            return (T) known;
        }
        T value = decoder.read(mark, bytes);
        keepIfFirst(decoder, value);
        return value;
    }

    private synchronized void keepIfFirst(Decoder<?> decoder, Object value) {
        if (decoded == null) {
            decodedBy = decoder;
            decoded = value;
        }
    }

    /** That of the server which had the key. */
    public int mark() {
        return mark;
    }

    Epoch epoch() {
        return epoch;
    }
}
