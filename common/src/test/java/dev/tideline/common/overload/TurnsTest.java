package dev.tideline.common.overload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.MockClock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class TurnsTest {
    private static final Duration FOREVER = Duration.ofDays(1);

    private final MockClock clock = new MockClock();

    @Test
    void oneWaitsForItsTurnAndTheNextIsRefusedAtOnce() {
        Turns turns = new Turns(new LoadSettings(1, 1, FOREVER), clock);
        assertThat(turns.take()).isTrue();
        CompletableFuture<Boolean> second = queueUp(turns);

        assertThat(turns.take()).isFalse();
        assertThat(second).isNotDone();
        turns.giveBack();
        assertThat(second.join()).isTrue();
    }

    @Test
    void aQueueThatHasOverflowedIsClosedUntilNobodyHasBeenRefusedForASecond() {
        Turns turns = new Turns(new LoadSettings(1, 1, FOREVER), clock);
        assertThat(turns.take()).isTrue();
        CompletableFuture<Boolean> second = queueUp(turns);
        assertThat(turns.take()).isFalse();
        turns.giveBack();
        assertThat(second.join()).isTrue();

        for (int refusal = 0; refusal < 3; refusal++) {
            clock.add(Duration.ofMillis(999));
            assertThat(turns.take()).as("with room in the queue").isFalse();
        }
        turns.giveBack();
        assertThat(turns.take()).as("with a free turn").isTrue();

        clock.add(Duration.ofSeconds(1));
        CompletableFuture<Boolean> later = queueUp(turns);
        turns.giveBack();
        assertThat(later.join()).isTrue();
    }

    @Test
    void thoseWhoGiveUpLeaveTheirPlaces() {
        Turns turns = new Turns(new LoadSettings(1, 1, FOREVER), clock);
        assertThat(turns.take()).isTrue();
        Thread.currentThread().interrupt();
        assertThat(turns.take()).isFalse();
        assertThat(Thread.interrupted()).isTrue();

        CompletableFuture<Boolean> next = queueUp(turns);
        turns.giveBack();
        assertThat(next.join()).isTrue();
    }

    @Test
    void nobodyWaitsForLongerThanThePatience() {
        Turns turns = new Turns(new LoadSettings(1, 1, Duration.ofMillis(1)), clock);
        assertThat(turns.take()).isTrue();

        assertThat(List.of(turns.take(), turns.take(), turns.take())).containsOnly(false);
        turns.giveBack();
        assertThat(turns.take()).isTrue();
    }

    private static CompletableFuture<Boolean> queueUp(Turns turns) {
        CompletableFuture<Boolean> turn = new CompletableFuture<>();
        Thread waiter = new Thread(() -> turn.complete(turns.take()));
        waiter.start();
        await().until(() -> waiter.getState() == Thread.State.TIMED_WAITING);
        return turn;
    }
}
