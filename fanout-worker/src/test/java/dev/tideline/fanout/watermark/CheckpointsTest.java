package dev.tideline.fanout.watermark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.ids.PostId;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class CheckpointsTest {
    private final Checkpoints checkpoints = new Checkpoints();

    @Test
    void anIdPassesOnlyWhenEveryPartitionHas() {
        checkpoints.add(new PostId(1), at(5, 5));
        checkpoints.add(new PostId(2), at(9, 5));
        checkpoints.add(new PostId(3), at(9, 8));

        assertThat(checkpoints.passedBy(at(9, 4))).isEmpty();
        assertThat(checkpoints.passedBy(at(9, 7))).contains(new PostId(2));
        assertThat(checkpoints.passedBy(at(9, 8))).contains(new PostId(3));
    }

    @Test
    void aLongBacklogKeepsTheOldestCheckpointsAndTheNewest() {
        LongStream.rangeClosed(1, 5_000).forEach(n -> checkpoints.add(new PostId(n), at(n, 0)));

        assertThat(checkpoints.passedBy(at(4_999, 0))).contains(new PostId(999));
        assertThat(checkpoints.passedBy(at(5_000, 0))).contains(new PostId(5_000));
    }

    @Test
    void offsetsThatKafkaNoLongerHasAreNotWaitedFor() {
        checkpoints.add(new PostId(1), at(100, 100));
        checkpoints.add(new PostId(2), at(1, 0));

        assertThat(checkpoints.passedBy(at(1, 0))).contains(new PostId(2));
    }

    private static Offsets at(long first, long second) {
        return new Offsets(Map.of(new TopicPartition("lane", 0), first, new TopicPartition("lane", 1), second));
    }
}
