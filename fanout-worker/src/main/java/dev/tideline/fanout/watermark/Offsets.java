package dev.tideline.fanout.watermark;

import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/** A place in each partition of a lane. */
record Offsets(Map<TopicPartition, Long> byPartition) {
    boolean reach(Offsets other) {
        return other.byPartition.entrySet().stream()
                .allMatch(place -> byPartition.getOrDefault(place.getKey(), 0L) >= place.getValue());
    }
}
