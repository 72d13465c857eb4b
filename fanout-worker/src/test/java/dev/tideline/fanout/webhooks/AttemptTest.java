package dev.tideline.fanout.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.events.KafkaNames;
import dev.tideline.common.events.Lane;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.record.TimestampType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AttemptTest {
    private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

    @Test
    void theWaitDoublesUpToItsLongestAndTheEventKeepsItsAge() {
        Attempt attempt = first("{\"id\":\"a\"}");
        assertThat(attempt.isDueAt(START.minusSeconds(60)))
                .as("whatever the clocks say")
                .isTrue();

        Instant now = START;
        for (int seconds : new int[] {1, 2, 4, 8, 16, 32, 64, 128, 256, 256}) {
            attempt = read(attempt.next(now, new KafkaNames("staging")));
            now = now.plusSeconds(seconds);

            assertThat(attempt.isDueAt(now.minusMillis(1))).isFalse();
            assertThat(attempt.isDueAt(now)).isTrue();
            assertThat(attempt.waitingSince()).isEqualTo(START);
            assertThat(attempt.eventId()).contains("a");
        }
    }

    /** The header's bytes are as that release wrote them to Kafka. */
    @Test
    void aRetryFromRelease030KeepsItsAge() {
        var retry = new ProducerRecord<>("tideline.webhook-retries", 0, START.toEpochMilli(), new byte[0], new byte[0]);
        retry.headers().add("tideline-since", Base64.getDecoder().decode("AAABoszaN0A="));

        assertThat(read(retry).waitingSince()).isEqualTo("2026-12-31T16:06:22.784Z");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "null", "[]", "not JSON", "{}", "{\"id\":7}", "{\"id\":\"\"}", "{\"id\":\"two\\nlines\"}"})
    void anythingButAnEventWithAnIdHasNone(String payload) {
        assertThat(first(payload).eventId()).isEmpty();
    }

    private static Attempt first(String payload) {
        return read(new ProducerRecord<>(
                Lane.PUBLIC_EVENTS.topic(), 11, START.toEpochMilli(), new byte[0], payload.getBytes(UTF_8)));
    }

    private static Attempt read(ProducerRecord<byte[], byte[]> sent) {
        return new Attempt(new ConsumerRecord<>(
                sent.topic(),
                sent.partition(),
                0,
                sent.timestamp(),
                TimestampType.CREATE_TIME,
                0,
                0,
                sent.key(),
                sent.value(),
                sent.headers(),
                Optional.empty()));
    }
}
