package dev.tideline.common.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apiguardian.api.API.Status.INTERNAL;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.Instant;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** Writes values one after another, with no names. An {@link Unpacker} reads them in the same order. */
public final class Packer {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    /** Seven bits a byte, lowest first, so that a small number takes one. It must not be negative. */
    public Packer count(int count) {
        int rest = count;
        for (; rest > 0x7F; rest >>>= 7) {
            out.write(0x80 | (rest & 0x7F));
        }
        out.write(rest);
        return this;
    }

    @API(status = INTERNAL)
    public Packer flag(boolean flag) {
        return count(flag ? 1 : 0);
    }

    @API(status = INTERNAL)
    public Packer integer(int integer) {
        out.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(integer).array());
        return this;
    }

    public Packer number(long number) {
        out.writeBytes(ByteBuffer.allocate(Long.BYTES).putLong(number).array());
        return this;
    }

    public Packer numbers(long[] numbers) {
        return count(numbers.length).remainingNumbers(numbers);
    }

    /** Numbers without their count, so nothing may follow them. */
    @API(status = INTERNAL)
    public Packer remainingNumbers(long[] numbers) {
        ByteBuffer bytes = ByteBuffer.allocate(numbers.length * Long.BYTES);
        bytes.asLongBuffer().put(numbers);
        out.writeBytes(bytes.array());
        return this;
    }

    /** To the millisecond. */
    public Packer time(@Nullable Instant time) {
        return time == null ? count(0) : count(1).number(time.toEpochMilli());
    }

    public Packer text(@Nullable String text) {
        if (text == null) {
            return count(0);
        }
        byte[] bytes = text.getBytes(UTF_8);
        count(bytes.length + 1);
        out.writeBytes(bytes);
        return this;
    }

    public byte[] toBytes() {
        return out.toByteArray();
    }

    /** @deprecated write a flag, and then the count if there is one */
    @Deprecated
    public Packer optionalCount(@Nullable Integer count) {
        return count(count == null ? 0 : count + 1);
    }
}
