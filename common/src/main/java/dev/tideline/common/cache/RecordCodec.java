package dev.tideline.common.cache;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.Digests;
import java.util.HexFormat;
import java.util.List;
import org.apiguardian.api.API;
import org.springframework.util.Assert;

/**
 * Packs a record's fields in their order, behind a fingerprint of their names and types. So a new field needs no work
 * here, and what a version with other fields has cached is a miss.
 */
@API(status = INTERNAL)
public final class RecordCodec<R> implements Codec<R> {
    /** The format of every entry that begins with a fingerprint. Lower ones were used by earlier releases. */
    public static final int FORMAT = 4;

    private final Packing<R> packing;
    private final int fingerprint;

    /** @param special how to pack types of the caller's own that are not to be packed field by field */
    public RecordCodec(Class<R> type, Packing<?>... special) {
        this.packing = new Packings(List.of(special)).ofRecord(type);
        this.fingerprint = HexFormat.fromHexDigits(Digests.of(List.of(packing.layout())), 0, 2 * Integer.BYTES);
    }

    @Override
    public void write(R value, Packer out) {
        packing.writer().accept(out.integer(fingerprint), value);
    }

    @Override
    public R read(Unpacker in) {
        Assert.isTrue(in.integer() == fingerprint, "A record with other fields");
        return packing.reader().apply(in);
    }
}
