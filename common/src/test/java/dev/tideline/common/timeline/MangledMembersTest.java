package dev.tideline.common.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.ids.PostId;
import dev.tideline.mangling.Mangled;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Comparator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class MangledMembersTest {
    @Test
    void aTimelineIsMissingOrHasItsIdsInOrderAboveItsFloor() {
        byte[] header = Members.readyHeader(77, 3, Instant.parse("2030-01-01T00:00:00Z"));
        ByteBuffer members = ByteBuffer.allocate(header.length + 4 * Long.BYTES).put(header);
        LongStream.of(1L << 60, 5_000, 40, 10).forEach(id -> members.put(Members.of(new PostId(id))));

        Mangled.check(members.array(), bytes -> Members.reading(77, bytes), (bytes, reading) -> {
            assertThat(reading.summary().floor().value()).isNotNegative();
            assertThat(reading.slice().ids())
                    .isSortedAccordingTo(Comparator.reverseOrder())
                    .doesNotHaveDuplicates()
                    .allMatch(id -> id.isAbove(reading.slice().floor()));
        });
    }

    @Test
    void aWatermarkIsMissingOrThePlaceThatItsBytesName() {
        Mangled.check(Members.of(new PostId(1L << 60)), Watermark::decode, (bytes, watermark) -> {
            assertThat(watermark.value()).isPositive();
            assertThat(Members.of(watermark)).isEqualTo(bytes);
        });
    }
}
