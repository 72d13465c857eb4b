package dev.tideline.common.events;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * How missing topics are created.
 *
 * @param partitions the most workers that can share a lane
 * @param retention how long workers may be away before events are lost
 */
@ConfigurationProperties("tideline.kafka")
public record KafkaSettings(
        @DefaultValue("12") int partitions,
        @DefaultValue("7d") Duration retention) {

    public KafkaSettings {
        Assert.isTrue(partitions > 0, "TIDELINE_KAFKA_PARTITIONS must be at least 1");
        Assert.isTrue(retention.toMillis() > 0, "TIDELINE_KAFKA_RETENTION must be positive");
    }
}
