package dev.tideline.common.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** Reads what a {@link Packer} wrote. Throws at the end of the bytes, and never allocates for more than they hold. */
public final class Unpacker {
    private final ByteBuffer in;

    public Unpacker(byte[] bytes, int offset) {
        this.in = ByteBuffer.wrap(bytes).position(offset);
    }

    public int count() {
        int count = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += 7) {
            byte part = in.get();
            count |= (part & 0x7F) << shift;
            if (part >= 0 && count >= 0) {
                return count;
            }
        }
        throw new IllegalArgumentException("Not a count");
    }

    public @Nullable Integer optionalCount() {
        int count = count();
        return count == 0 ? null : count - 1;
    }

    public long number() {
        return in.getLong();
    }

    public long[] numbers() {
        int count = count();
        Assert.isTrue(count <= in.remaining() / Long.BYTES, "Too few numbers");
        long[] numbers = new long[count];
        in.asLongBuffer().get(numbers);
        in.position(in.position() + count * Long.BYTES);
        return numbers;
    }

    public Instant time() {
        return requireNonNull(optionalTime());
    }

    public @Nullable Instant optionalTime() {
        return count() == 0 ? null : Instant.ofEpochMilli(number());
    }

    public String text() {
        return requireNonNull(optionalText());
    }

    public @Nullable String optionalText() {
        int length = count() - 1;
        if (length < 0) {
            return null;
        }
        int start = in.position();
        in.position(start + length);
        return new String(in.array(), start, length, UTF_8);
    }

    boolean isAtEnd() {
        return !in.hasRemaining();
    }
}
