package dev.tideline.common.bytes;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.nio.ByteBuffer;
import java.util.List;
import org.apiguardian.api.API;

/** Helpers for arrays of bytes. */
@API(status = INTERNAL)
public final class Bytes {

    private Bytes() {}

    public static byte[] join(List<byte[]> pieces) {
        int length = 0;
        for (byte[] piece : pieces) {
            length += piece.length;
        }
        ByteBuffer joined = ByteBuffer.allocate(length);
        for (byte[] piece : pieces) {
            joined.put(piece);
        }
        return joined.array();
    }
}
