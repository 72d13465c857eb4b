package dev.tideline.fanout.lanes;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.common.errors.TimeoutException;
import org.junit.jupiter.api.Test;
import org.springframework.kafka.support.Acknowledgment;

class OffsetCommitterTest {
    private final List<Integer> repeatedFrom = new ArrayList<>();

    private final OffsetCommitter uncommittable = new OffsetCommitter(new Acknowledgment() {
        @Override
        public void acknowledge() {
            throw new CommitFailedException();
        }

        @Override
        public void nack(int index, Duration pause) {
            if (index > 0) {
                throw new TimeoutException();
            }
            repeatedFrom.add(index);
        }
    });

    @Test
    void aBatchWhoseFirstPartCannotBeCommittedComesAgainWhole() {
        uncommittable.repeatFrom(3, Duration.ZERO);

        assertThat(repeatedFrom).containsExactly(0);
    }

    @Test
    void soDoesAFinishedOneOrTheWatermarkWouldWaitForTheNextEvent() {
        uncommittable.finish();

        assertThat(repeatedFrom).containsExactly(0);
    }
}
