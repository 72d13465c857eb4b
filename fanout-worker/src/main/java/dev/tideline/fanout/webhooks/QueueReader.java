package dev.tideline.fanout.webhooks;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** Takes the attempts that are due from a consumer, and holds each partition at the first that is not. */
final class QueueReader {

    private static final Duration POLL_TIMEOUT = Duration.ofMillis(250);

    private final Consumer<byte[], byte[]> consumer;
    private final Clock clock;
    private final Map<TopicPartition, Attempt> heldAt = new HashMap<>();

    QueueReader(Consumer<byte[], byte[]> consumer, Clock clock) {
        this.consumer = consumer;
        this.clock = clock;
    }

    /** May be empty. */
    List<Attempt> takeDue() {
        releaseDue();
        var records = consumer.poll(POLL_TIMEOUT);
        heldAt.keySet().retainAll(consumer.paused()); // A rebalance ends the pauses.
        List<Attempt> due = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> record : records) {
            Attempt attempt = new Attempt(record);
            if (heldAt.containsKey(partitionOf(attempt))) {
                continue;
            }
            if (attempt.isDueAt(clock.instant())) {
                due.add(attempt);
            } else {
                holdAt(attempt);
            }
        }
        return due;
    }

    /** Since when the oldest has waited, of these and of those at which partitions are held. */
    Optional<Instant> oldestWith(List<Attempt> inHand) {
        return Stream.concat(inHand.stream(), heldAt.values().stream())
                .map(Attempt::waitingSince)
                .min(Comparator.naturalOrder());
    }

    void commit(List<Attempt> done) {
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        done.forEach(attempt -> offsets.put(
                partitionOf(attempt), new OffsetAndMetadata(attempt.record().offset() + 1)));
        consumer.commitSync(offsets);
    }

    private void holdAt(Attempt attempt) {
        TopicPartition partition = partitionOf(attempt);
        consumer.seek(partition, attempt.record().offset());
        consumer.pause(List.of(partition));
        heldAt.put(partition, attempt);
    }

    private void releaseDue() {
        consumer.resume(heldAt.values().stream()
                .filter(attempt -> attempt.isDueAt(clock.instant()))
                .map(QueueReader::partitionOf)
                .toList());
    }

    private static TopicPartition partitionOf(Attempt attempt) {
        return new TopicPartition(attempt.record().topic(), attempt.record().partition());
    }
}
