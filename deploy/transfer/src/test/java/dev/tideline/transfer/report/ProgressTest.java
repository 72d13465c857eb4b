package dev.tideline.transfer.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private final StringWriter shown = new StringWriter();
    private Instant now = Instant.EPOCH;
    private final Clock clock = ((InstantSource) () -> now).withZone(ZoneOffset.UTC);

    @Test
    void aLogGetsAPlainLineEveryFewSeconds() {
        readForTenSeconds(terminal(false));

        assertThat(shown.toString().lines())
                .containsExactly(
                        "posts.csv: 5%, 60,000 rows, 12,000 rows/s, 1 min 35 s left",
                        "posts.csv: 10%, 120,000 rows, 12,000 rows/s, 1 min 30 s left");
    }

    @Test
    void aScreenGetsOneLineThatIsErasedBeforeAnythingElseIsSaid() {
        Terminal terminal = terminal(true);

        readForTenSeconds(terminal);
        terminal.say("A name with \033[2J in it");

        assertThat(shown.toString()).containsOnlyOnce("\n").contains("30 s left\r\033[KA name with ?[2J in it");
    }

    private Terminal terminal(boolean isScreen) {
        return new Terminal(new PrintWriter(shown), new PrintWriter(shown), isScreen, clock);
    }

    private void readForTenSeconds(Terminal terminal) {
        Progress progress = new Progress("posts.csv", terminal, clock);
        for (int second = 1; second <= 10; second++) {
            now = now.plusSeconds(1);
            progress.advance(12_000, second / 100.0);
        }
    }
}
