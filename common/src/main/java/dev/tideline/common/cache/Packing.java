package dev.tideline.common.cache;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apiguardian.api.API;

/**
 * How a {@link RecordCodec} packs the values of one type.
 *
 * @param layout describes the bytes, and goes into the fingerprint: other bytes need another description
 */
@API(status = INTERNAL)
public record Packing<V>(Class<V> type, String layout, BiConsumer<Packer, V> writer, Function<Unpacker, V> reader) {
    void write(Packer out, Object value) {
        writer.accept(out, type.cast(value));
    }
}
