package dev.tideline.fanout.followers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.cache.Unpacker;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.PeopleApi.Chunk;
import dev.tideline.mangling.Mangled;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MangledListsTest {
    private static final long TOKEN = 77;
    private static final List<UserId> FOLLOWERS = List.of(new UserId(1), new UserId(1L << 60));
    private static final List<Chunk> CUT = List.of(new Chunk(5, 100), new Chunk(100, 900), new Chunk(900, 950));

    /** Two versions share these during an upgrade. */
    @Test
    void aListAndACutHaveTheirReleasedBytes() {
        assertThat(ActiveFollowers.write(TOKEN, FOLLOWERS))
                .asHexString()
                .isEqualTo("000000000000004D" + "0000000000000001" + "1000000000000000");
        assertThat(SteadyChunks.write(CUT.subList(0, 2)))
                .asHexString()
                .isEqualTo("01" + "0000000000000005" + "0000000000000064");
    }

    @Test
    void aListOfFollowersIsAMissOrReadAsItStands() {
        Mangled.check(
                ActiveFollowers.write(TOKEN, FOLLOWERS),
                bytes -> ActiveFollowers.read(TOKEN, bytes, new Unpacker(new byte[0], 0)),
                (bytes, active) -> {
                    assertThat(ByteBuffer.wrap(bytes).getLong()).isEqualTo(TOKEN);
                    assertThat(active).hasSameElementsAs(idsIn(bytes, Long.BYTES));
                });
    }

    @Test
    void soAreItsJoiners() {
        byte[] list = ActiveFollowers.write(TOKEN, List.of());

        Mangled.check(
                ByteBuffer.allocate(2 * Long.BYTES).putLong(3).putLong(4).array(),
                bytes -> ActiveFollowers.read(TOKEN, list, new Unpacker(bytes, 0)),
                (bytes, active) -> assertThat(active).hasSameElementsAs(idsIn(bytes, 0)));
    }

    @Test
    void aCutIsAMissOrHasEachFollowerInOneChunk() {
        Mangled.check(SteadyChunks.write(CUT), bytes -> SteadyChunks.read(bytes, CUT), (bytes, chunks) -> {
            for (long position : List.of(5L, 6L, 99L, 100L, 949L, 1L << 40)) {
                assertThat(chunks)
                        .filteredOn(chunk -> chunk.from() <= position && position < chunk.until())
                        .hasSize(1);
            }
        });
    }

    /** A follow can commit after one with a later position. */
    @Test
    void aCutThatBeginsAfterTheFirstFollowerIsAMiss() {
        byte[] stored = SteadyChunks.write(List.of(new Chunk(6, 9)));

        assertThat(SteadyChunks.read(stored, List.of(new Chunk(5, 9)))).isEmpty();
        assertThat(SteadyChunks.read(stored, List.of(new Chunk(7, 9)))).contains(List.of(new Chunk(6, Long.MAX_VALUE)));
    }

    private static List<UserId> idsIn(byte[] bytes, int from) {
        List<UserId> ids = IntStream.iterate(from, at -> at < bytes.length, at -> at + Long.BYTES)
                .mapToObj(at -> new UserId(ByteBuffer.wrap(bytes).getLong(at)))
                .toList();
        assertThat(ids).allMatch(id -> UserId.parse(id.toString()).equals(id));
        return ids;
    }
}
