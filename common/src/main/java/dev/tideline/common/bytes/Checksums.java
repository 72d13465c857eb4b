package dev.tideline.common.bytes;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.apiguardian.api.API;

/** Adds a checksum to a stored value in which a damaged number would otherwise go unnoticed. */
@API(status = INTERNAL)
public final class Checksums {
    private Checksums() {}

    /** The bytes, followed by their checksum. */
    public static byte[] append(byte[] content) {
        CRC32C checksum = new CRC32C();
        checksum.update(content);
        return ByteBuffer.allocate(content.length + Integer.BYTES)
                .put(content)
                .putInt((int) checksum.getValue())
                .array();
    }

    /** The bytes without their checksum. Empty if they are damaged. */
    public static Optional<byte[]> verify(byte[] stored) {
        byte[] content = Arrays.copyOf(stored, Math.max(0, stored.length - Integer.BYTES));
        return Arrays.equals(append(content), stored) ? Optional.of(content) : Optional.empty();
    }
}
