package dev.tideline.common.overload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MockClock;
import io.micrometer.core.instrument.simple.SimpleConfig;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class TurnsTest {
    private static final Duration FOREVER = Duration.ofDays(1);

    private final MockClock clock = new MockClock();
    private final MeterRegistry meters = new SimpleMeterRegistry(SimpleConfig.DEFAULT, clock);

    @Test
    void oneWaitsForItsTurnAndTheNextIsRefusedAtOnce() {
        Turns turns = new Turns(new LoadSettings(1, 1, FOREVER), meters);
        assertThat(turns.take()).isTrue();
        CompletableFuture<Boolean> second = queueUp(turns);

        assertThat(turns.take()).isFalse();
        assertThat(second).isNotDone();
        turns.giveBack();
        assertThat(second.join()).isTrue();
    }

    @Test
    void aQueueThatHasOverflowedIsClosedWhileEachSecondsRefusalsWouldFillIt() {
        Turns turns = new Turns(new LoadSettings(1, 2, FOREVER), meters);
        assertThat(turns.take()).isTrue();
        List<CompletableFuture<Boolean>> queue = List.of(queueUp(turns), queueUp(turns));
        assertThat(turns.take()).isFalse();
        for (CompletableFuture<Boolean> next : queue) {
            turns.giveBack();
            assertThat(next.join()).isTrue();
        }

        for (int second = 0; second < 3; second++) {
            clock.add(Duration.ofMillis(999));
            assertThat(List.of(turns.take(), turns.take()))
                    .as("with room in the queue")
                    .containsOnly(false);
        }
        turns.giveBack();
        assertThat(turns.take()).as("with a free turn").isTrue();

        clock.add(Duration.ofMillis(999));
        assertThat(turns.take()).as("too few to keep it closed").isFalse();
        clock.add(Duration.ofMillis(1));
        CompletableFuture<Boolean> later = queueUp(turns);
        clock.add(Duration.ofMillis(40));
        turns.giveBack();
        assertThat(later.join()).isTrue();
        assertThat(meters.timer("tideline.requests.wait").totalTime(TimeUnit.MILLISECONDS))
                .isEqualTo(40);
    }

    @Test
    void thoseWhoGiveUpLeaveTheirPlaces() {
        Turns turns = new Turns(new LoadSettings(1, 1, FOREVER), meters);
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
        Turns turns = new Turns(new LoadSettings(1, 1, Duration.ofMillis(1)), meters);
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
