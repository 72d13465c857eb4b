package dev.tideline.common.events;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.apiguardian.api.API;

/** An offset for each partition of a lane's topic. */
@API(status = INTERNAL)
public record Offsets(Map<TopicPartition, Long> byPartition) {
    /** How many events lie between here and there. */
    public long distanceTo(Offsets other) {
        return other.byPartition.entrySet().stream()
                .mapToLong(place -> Math.max(0, place.getValue() - byPartition.getOrDefault(place.getKey(), 0L)))
                .sum();
    }

    public boolean reach(Offsets other) {
        return distanceTo(other) == 0;
    }
}
