package dev.tideline.common.events;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.util.List;
import org.apache.kafka.common.Uuid;
import org.apiguardian.api.API;

/**
 * A lane's topic and offsets, as Kafka reports them.
 *
 * @param topicId changes when the topic is made anew
 * @param partitions in the order of their numbers
 */
@API(status = INTERNAL)
public record LaneState(Uuid topicId, List<Partition> partitions) {
    /** Stands for a committed offset where there is none. */
    public static final long NONE = -1;

    /**
     * The offsets of one partition.
     *
     * @param start of the oldest event that Kafka still has
     * @param committed where the workers will go on, or {@link #NONE}
     * @param end of the next event to be written
     */
    @API(status = INTERNAL)
    public record Partition(long start, long committed, long end) {}
}
