package dev.tideline.local.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SupervisorTest {
    @Test
    void aPartThatKeepsDyingWaitsLongerUpToALimit() {
        Stream<Duration> pauses = Stream.iterate(Duration.ZERO, pause -> Supervisor.pauseAfter(pause, Duration.ZERO));

        assertThat(pauses.skip(1).limit(6).map(Duration::toSeconds)).containsExactly(1L, 2L, 4L, 8L, 15L, 15L);
    }

    @Test
    void aLongLifeEarnsAQuickRestart() {
        assertThat(Supervisor.pauseAfter(Duration.ofSeconds(15), Duration.ofMinutes(1)))
                .hasSeconds(1);
    }
}
