package dev.tideline.feeds.ranking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.ids.PostId;
import dev.tideline.mangling.Mangled;
import java.util.List;
import org.junit.jupiter.api.Test;

class RankingsTest {
    private static final long NAME = -77;

    @Test
    void aRankingHasItsReleasedBytes() {
        assertThat(Rankings.write(NAME, List.of(new PostId(3))))
                .asHexString()
                .isEqualTo("01" + "FFFFFFFFFFFFFFB3" + "0000000000000003");
    }

    @Test
    void aMangledRankingIsGoneOrReadAsItStands() {
        byte[] good = Rankings.write(NAME, List.of(new PostId(1L << 60), new PostId(3)));

        Mangled.check(good, bytes -> Rankings.read(NAME, bytes), (bytes, ids) -> {
            assertThat(Rankings.write(NAME, ids)).isEqualTo(bytes);
            assertThat(ids).allMatch(id -> PostId.parse(id.toString()).equals(id));
        });
    }
}
