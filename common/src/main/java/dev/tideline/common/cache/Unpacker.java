package dev.tideline.common.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.apiguardian.api.API.Status.INTERNAL;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * Reads what a {@link Packer} wrote. Throws at the end of the bytes and for any that a packer does not write, and never
 * allocates for more than they hold.
 */
public final class Unpacker {
    /** What decoding puts in the place of broken bytes. A user may have written it too. */
    private static final char REPLACEMENT = '\uFFFD';

    private final ByteBuffer in;

    public Unpacker(byte[] bytes, int offset) {
        this.in = ByteBuffer.wrap(bytes).position(offset);
    }

    /** Reads all of the bytes. Empty if there are none, if the reader refuses them or throws, or if it leaves some. */
    @API(status = INTERNAL)
    public static <V> Optional<V> readAll(byte[] bytes, Function<Unpacker, Optional<V>> reader) {
        if (bytes.length == 0) {
            return Optional.empty();
        }
        try {
            Unpacker in = new Unpacker(bytes, 0);
            Optional<V> value = reader.apply(in);
            return in.isAtEnd() ? value : Optional.empty();
        } catch (RuntimeException unreadable) {
            return Optional.empty();
        }
    }

    public int count() {
        long count = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += 7) {
            byte part = in.get();
            count |= (part & 0x7FL) << shift;
            if (part >= 0) {
                Assert.isTrue(part > 0 || shift == 0, "A padded count");
                return Math.toIntExact(count);
            }
        }
        throw new IllegalArgumentException("Not a count");
    }

    @API(status = INTERNAL)
    public boolean flag() {
        byte flag = in.get();
        Assert.isTrue(flag == 0 || flag == 1, "Not a flag");
        return flag == 1;
    }

    @API(status = INTERNAL)
    public int integer() {
        return in.getInt();
    }

    public long number() {
        return in.getLong();
    }

    public long[] numbers() {
        return numbers(count());
    }

    @API(status = INTERNAL)
    public long[] remainingNumbers() {
        Assert.isTrue(in.remaining() % Long.BYTES == 0, "A part of a number");
        return numbers(in.remaining() / Long.BYTES);
    }

    private long[] numbers(int count) {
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
        return flag() ? Instant.ofEpochMilli(number()) : null;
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
        String text = new String(in.array(), start, length, UTF_8);
        if (text.indexOf(REPLACEMENT) >= 0) {
            byte[] again = text.getBytes(UTF_8);
            Assert.isTrue(Arrays.equals(again, 0, again.length, in.array(), start, start + length), "Not UTF-8");
        }
        return text;
    }

    boolean isAtEnd() {
        return !in.hasRemaining();
    }

    /** @deprecated read a flag, and then the count if there is one */
    @Deprecated
    public @Nullable Integer optionalCount() {
        int count = count();
        return count == 0 ? null : count - 1;
    }
}
