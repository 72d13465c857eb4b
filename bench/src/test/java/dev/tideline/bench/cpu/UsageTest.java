package dev.tideline.bench.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class UsageTest {
    @Test
    void readsAStatLineWhateverTheName() {
        assertThat(Stat.parse("41 (a) b (c) S 7 41 41 0 -1 4194560 9 8 0 0 150 50 20 5 20 0 1 0 99\n"))
                .isEqualTo(new Stat(41, "a) b (c", 7, 2.0, 0.25));
    }

    @Test
    void aProcessIncludesItsLivingAndExitedChildren() {
        List<Stat> all = List.of(
                new Stat(10, "postgres", 1, 1, 2),
                new Stat(11, "backend", 10, 4, 0),
                new Stat(12, "its child", 11, 8, 0),
                new Stat(13, "stranger", 1, 16, 0));

        assertThat(Usage.familyOf(10, all)).isEqualTo(15);
    }
}
