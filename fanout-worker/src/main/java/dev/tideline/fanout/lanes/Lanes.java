package dev.tideline.fanout.lanes;

import dev.tideline.common.events.EventSender;
import dev.tideline.common.events.Lane;
import dev.tideline.common.tracing.Traces;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.kafka.KafkaException;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;
import org.springframework.kafka.listener.MessageListenerContainer;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Runs a consumer for each lane, in a group and on a thread of its own, so that no lane holds up another. */
@Component
public class Lanes implements SmartLifecycle, HealthIndicator {
    private static final Logger log = LoggerFactory.getLogger(Lanes.class);

    /** A pause before a retry ends only when a poll does. */
    private static final Duration POLL_TIMEOUT = Duration.ofMillis(250);

    private final List<MessageListenerContainer> consumers;
    private final EventSender kafka;
    private volatile boolean running;
    private volatile boolean listening;

    Lanes(
            LaneHandlers handlers,
            ConsumerFactory<byte[], byte[]> factory,
            DeadLetters deadLetters,
            EventSender kafka,
            Traces traces,
            MeterRegistry meters) {
        this.kafka = kafka;
        this.consumers = handlers.all().stream()
                .map(handler -> consumer(handler, factory, new LaneListener<>(handler, deadLetters, traces, meters)))
                .toList();
    }

    private static MessageListenerContainer consumer(
            LaneHandler<?> handler, ConsumerFactory<byte[], byte[]> factory, LaneListener<?> listener) {
        ContainerProperties properties = new ContainerProperties(handler.lane().topic());
        properties.setGroupId(handler.lane().topic());
        properties.setMessageListener(listener);
        properties.setAckMode(ContainerProperties.AckMode.MANUAL_IMMEDIATE);
        properties.setPollTimeout(POLL_TIMEOUT.toMillis());
        properties
                .getKafkaConsumerProperties()
                .setProperty(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, Integer.toString(handler.batch()));
        var consumer = new KafkaMessageListenerContainer<byte[], byte[]>(factory, properties);
        consumer.setBeanName(handler.lane().topic());
        return consumer;
    }

    /** True of one worker at a time, apart from the moments of a rebalance. */
    public boolean holdsFirstPartition() {
        TopicPartition first = new TopicPartition(Lane.POSTS.topic(), 0);
        return consumers.stream()
                .map(MessageListenerContainer::getAssignedPartitions)
                .anyMatch(held -> held != null && held.contains(first));
    }

    /** The worker starts without Kafka, and listens as soon as Kafka answers and has the topics. */
    @Scheduled(fixedDelay = 500)
    void listenWhenPossible() {
        if (running && !listening) {
            try {
                kafka.createTopics();
                listen();
            } catch (KafkaException e) {
                log.warn(
                        "Waiting for Kafka: {}",
                        NestedExceptionUtils.getMostSpecificCause(e).toString());
            }
        }
    }

    private synchronized void listen() {
        if (running) {
            consumers.forEach(MessageListenerContainer::start);
            listening = true;
        }
    }

    /** Down if a consumer has died, which only a restart mends. */
    @Override
    public Health health() {
        if (!listening) {
            return Health.status("DEGRADED").build();
        }
        return (consumers.stream().allMatch(MessageListenerContainer::isRunning) ? Health.up() : Health.down()).build();
    }

    @Override
    public void start() {
        running = true;
    }

    /** Each consumer finishes the events in hand, and leaves its group so that its partitions move at once. */
    @Override
    public synchronized void stop(Runnable whenStopped) {
        running = false;
        listening = false;
        AtomicInteger left = new AtomicInteger(consumers.size());
        consumers.forEach(consumer -> consumer.stop(() -> {
            if (left.decrementAndGet() == 0) {
                whenStopped.run();
            }
        }));
    }

    @Override
    public void stop() {
        stop(() -> {});
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
