package dev.tideline.fanout.lanes;

import dev.tideline.common.events.EventSender;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.kafka.KafkaException;
import org.springframework.kafka.config.KafkaListenerEndpointRegistry;
import org.springframework.kafka.listener.MessageListenerContainer;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Starts the listeners as soon as Kafka answers and has the topics. The worker itself starts without Kafka. */
@Component
class ListenerStart {
    private static final Logger log = LoggerFactory.getLogger(ListenerStart.class);

    private final EventSender kafka;
    private final KafkaListenerEndpointRegistry listeners;
    private volatile boolean done;

    ListenerStart(EventSender kafka, KafkaListenerEndpointRegistry listeners) {
        this.kafka = kafka;
        this.listeners = listeners;
    }

    @Scheduled(fixedDelay = 500)
    void attempt() {
        if (done) {
            return;
        }
        try {
            kafka.createTopics();
            listeners.getListenerContainers().forEach(MessageListenerContainer::start);
            done = true;
        } catch (KafkaException e) {
            log.warn(
                    "Waiting for Kafka: {}",
                    NestedExceptionUtils.getMostSpecificCause(e).toString());
        }
    }
}
