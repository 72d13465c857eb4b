package dev.tideline.system.compatibility;

import static org.awaitility.Awaitility.await;

import dev.tideline.system.fixture.Topics;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.StreamSupport;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** A record of a topic's first partition, whose headers need not be text. In JSON they are in Base64. */
record RawRecord(String topic, String key, Map<String, byte[]> headers, String value) {
    private static final int PARTITION = 0;

    /** The oldest whose value has that text. */
    static RawRecord awaitFirst(String kafka, String topic, String text) {
        Map<String, Object> settings = Map.of("bootstrap.servers", kafka, "auto.offset.reset", "earliest");
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(List.of(new TopicPartition(topic, PARTITION)));
            return await(text + " in " + topic)
                    .pollInSameThread()
                    .until(
                            () -> StreamSupport.stream(
                                            consumer.poll(Duration.ofMillis(50)).spliterator(), false)
                                    .filter(record -> record.value().contains(text))
                                    .findFirst(),
                            Optional::isPresent)
                    .map(RawRecord::of)
                    .orElseThrow();
        }
    }

    RawRecord withHeader(String name, byte[] bytes) {
        Map<String, byte[]> changed = new TreeMap<>(headers);
        changed.put(name, bytes);
        return new RawRecord(topic, key, changed, value);
    }

    /** Returns once the broker has it. */
    void sendTo(Topics topics) {
        var record = new ProducerRecord<>(topic, PARTITION, key, value);
        headers.forEach(record.headers()::add);
        topics.sendRecords(List.of(record));
    }

    private static RawRecord of(ConsumerRecord<String, String> record) {
        Map<String, byte[]> headers = new TreeMap<>();
        record.headers().forEach(header -> headers.put(header.key(), header.value()));
        return new RawRecord(record.topic(), record.key(), headers, record.value());
    }
}
