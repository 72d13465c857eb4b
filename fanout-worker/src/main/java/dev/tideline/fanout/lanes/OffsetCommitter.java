package dev.tideline.fanout.lanes;

import java.time.Duration;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.kafka.support.Acknowledgment;

/**
 * Tells Kafka how far a batch has come. If Kafka does not take that, the whole batch comes again. No exception may
 * reach the container: it would run the batch once more, overlook a request to repeat a part, and commit all of it.
 */
record OffsetCommitter(Acknowledgment batch) {
    private static final Logger log = LoggerFactory.getLogger(OffsetCommitter.class);

    void finish() {
        commit(batch::acknowledge, Duration.ZERO);
    }

    void repeatFrom(int record, Duration pause) {
        commit(() -> batch.nack(record, pause), pause);
    }

    private void commit(Runnable commit, Duration pause) {
        try {
            commit.run();
        } catch (KafkaException e) {
            log.warn("Events will be handled again, because Kafka did not take their offsets: {}", e.toString());
            batch.nack(0, pause); // This commits nothing, and so cannot fail.
        }
    }
}
