package dev.tideline.common.testing;

import dev.tideline.common.events.EventSender;
import dev.tideline.common.events.KafkaSettings;
import dev.tideline.testservers.TestServers;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.core.KafkaAdmin;
import org.springframework.kafka.core.KafkaTemplate;

/** The shared broker. Its topics have one partition each. */
public final class TestKafka {
    public static final Map<String, Object> BROKER = Map.of("bootstrap.servers", TestServers.kafkaBootstrapServers());
    public static final EventSender KAFKA = new EventSender(
            new KafkaTemplate<>(
                    new DefaultKafkaProducerFactory<>(BROKER, new ByteArraySerializer(), new ByteArraySerializer())),
            new KafkaAdmin(BROKER),
            new KafkaSettings(1, Duration.ofHours(1)));

    private TestKafka() {}
}
