package dev.tideline.common.events;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.problems.Problem;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.core.KafkaAdmin;

/** Asks Kafka how far a lane has been written, and how far the workers have come. */
@API(status = INTERNAL)
public class LaneOffsets implements AutoCloseable {

    private final KafkaAdmin kafka;
    private @Nullable Admin admin;

    public LaneOffsets(KafkaAdmin kafka) {
        this.kafka = kafka;
    }

    public Offsets written(Lane lane) {
        List<TopicPartition> partitions =
                result(admin().describeTopics(List.of(lane.topic())).allTopicNames()).values().stream()
                        .flatMap(topic -> topic.partitions().stream())
                        .map(partition -> new TopicPartition(lane.topic(), partition.partition()))
                        .toList();
        return new Offsets(offsets(partitions, OffsetSpec.latest()));
    }

    /** Events that have outlived the topic's retention will never be handled, so they count as behind the workers. */
    public Offsets handled(Lane lane, Offsets written) {
        Map<TopicPartition, Long> places = new HashMap<>();
        result(admin().listConsumerGroupOffsets(lane.topic()).partitionsToOffsetAndMetadata())
                .forEach((partition, committed) -> places.put(partition, committed == null ? 0 : committed.offset()));
        if (!new Offsets(places).reach(written)) {
            offsets(written.byPartition().keySet(), OffsetSpec.earliest())
                    .forEach((partition, first) -> places.merge(partition, first, Math::max));
        }
        return new Offsets(places);
    }

    private Map<TopicPartition, Long> offsets(Collection<TopicPartition> partitions, OffsetSpec which) {
        Map<TopicPartition, Long> offsets = new HashMap<>();
        result(admin().listOffsets(partitions.stream()
                                .collect(Collectors.toMap(partition -> partition, partition -> which)))
                        .all())
                .forEach((partition, found) -> offsets.put(partition, found.offset()));
        return offsets;
    }

    /** Made on first use, because making it fails while Kafka's name does not resolve. */
    private synchronized Admin admin() {
        if (admin == null) {
            admin = Admin.create(kafka.getConfigurationProperties());
        }
        return admin;
    }

    private static <T> T result(KafkaFuture<T> reply) {
        try {
            return reply.get();
        } catch (ExecutionException e) {
            throw Problem.unavailable("Kafka", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Problem.unavailable("Kafka", e);
        }
    }

    @Override
    public synchronized void close() {
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
    }
}
