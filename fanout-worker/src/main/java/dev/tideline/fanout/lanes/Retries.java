package dev.tideline.fanout.lanes;

import dev.tideline.common.events.Lane;
import dev.tideline.common.events.UnreadableEventException;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.kafka.KafkaException;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.listener.DeadLetterPublishingRecoverer;
import org.springframework.kafka.listener.DefaultErrorHandler;
import org.springframework.util.backoff.ExponentialBackOff;

/** An event that cannot be read becomes a dead letter. Any other failure is waited out, however long it lasts. */
@Configuration(proxyBeanMethods = false)
class Retries {
    private static final Logger log = LoggerFactory.getLogger(Retries.class);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);
    private static final int ANY_PARTITION = -1;

    @Bean
    DefaultErrorHandler retryOrSetAside(KafkaTemplate<byte[], byte[]> kafka) {
        var deadLetters = new DeadLetterPublishingRecoverer(
                kafka, (event, cause) -> new TopicPartition(Lane.DEAD_LETTERS.topic(), ANY_PARTITION));
        ExponentialBackOff endless = new ExponentialBackOff(FIRST_PAUSE.toMillis(), 2);
        endless.setMaxInterval(LONGEST_PAUSE.toMillis());

        DefaultErrorHandler handler = new DefaultErrorHandler(deadLetters, endless);
        handler.setClassifications(Map.of(UnreadableEventException.class, false), true);
        handler.setLogLevel(KafkaException.Level.DEBUG);
        handler.setRetryListeners((event, failure, attempt) -> log.warn(
                "Attempt {} at {}-{}@{} failed: {}",
                attempt,
                event.topic(),
                event.partition(),
                event.offset(),
                failure == null
                        ? null
                        : NestedExceptionUtils.getMostSpecificCause(failure).toString()));
        return handler;
    }
}
