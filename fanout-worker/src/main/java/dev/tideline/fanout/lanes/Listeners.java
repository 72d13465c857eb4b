package dev.tideline.fanout.lanes;

import dev.tideline.common.events.Envelope;
import dev.tideline.common.events.Event;
import dev.tideline.common.events.Lane;
import dev.tideline.common.lookups.Invalidations;
import dev.tideline.fanout.delivery.Deliveries;
import dev.tideline.fanout.refill.Refills;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

/** Each lane has its own consumer group and thread, so that a backlog or a rebalance in one holds up no other. */
@Component
class Listeners {
    private final Invalidations invalidations;
    private final Deliveries deliveries;
    private final Refills refills;

    Listeners(Invalidations invalidations, Deliveries deliveries, Refills refills) {
        this.invalidations = invalidations;
        this.deliveries = deliveries;
        this.refills = refills;
    }

    @KafkaListener(id = Lane.INVALIDATIONS_TOPIC, topics = Lane.INVALIDATIONS_TOPIC)
    void onInvalidation(ConsumerRecord<byte[], byte[]> event) {
        invalidations.apply(Envelope.open(event.value(), Event.Invalidation.class));
    }

    @KafkaListener(id = Lane.POSTS_TOPIC, topics = Lane.POSTS_TOPIC)
    void onPost(ConsumerRecord<byte[], byte[]> event) {
        deliveries.deliver(Envelope.open(event.value(), Event.PostPublished.class));
    }

    @KafkaListener(id = Lane.FEED_WORK_TOPIC, topics = Lane.FEED_WORK_TOPIC)
    void onFeedWork(ConsumerRecord<byte[], byte[]> event) {
        refills.handle(Envelope.open(event.value(), Event.FeedWork.class));
    }
}
