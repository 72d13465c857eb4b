package dev.tideline.fanout.lanes;

import static java.util.Objects.requireNonNull;

import dev.tideline.common.events.Envelope;
import dev.tideline.common.events.Event;
import dev.tideline.common.events.UnreadableEventException;
import dev.tideline.common.tracing.Traces;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.kafka.listener.BatchAcknowledgingMessageListener;
import org.springframework.kafka.support.Acknowledgment;

/**
 * Handles one lane's events. One that cannot be read becomes a dead letter. After any other failure the same events
 * come again, after a pause that grows, for as long as it takes; the consumer goes on polling meanwhile, and so keeps
 * its partitions.
 */
final class LaneListener<E extends Event> implements BatchAcknowledgingMessageListener<byte[], byte[]> {
    private static final Logger log = LoggerFactory.getLogger(LaneListener.class);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(1);

    private final Route<E> route;
    private final DeadLetters deadLetters;
    private final Traces traces;
    private final Counter retries;
    private Duration pause = FIRST_PAUSE;

    LaneListener(Route<E> route, DeadLetters deadLetters, Traces traces, MeterRegistry meters) {
        this.route = route;
        this.deadLetters = deadLetters;
        this.traces = traces;
        this.retries =
                meters.counter("tideline.lane.retries", "lane", route.lane().topic());
    }

    @Override
    public void onMessage(List<ConsumerRecord<byte[], byte[]>> records, @Nullable Acknowledgment acknowledgment) {
        try {
            handle(records);
        } catch (RuntimeException e) {
            log.warn(
                    "Events wait on {}: {}",
                    route.lane().topic(),
                    NestedExceptionUtils.getMostSpecificCause(e).toString());
            retries.increment();
            requireNonNull(acknowledgment).nack(0, pause);
            pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
            return;
        }
        pause = FIRST_PAUSE;
        requireNonNull(acknowledgment).acknowledge();
    }

    /** Dead letters go last, so that the retries of an outage do not multiply them. */
    private void handle(List<ConsumerRecord<byte[], byte[]>> records) {
        Map<Object, List<Traced<E>>> byKey = new LinkedHashMap<>();
        List<DeadLetters.Unreadable> unreadable = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> record : records) {
            try {
                E event = Envelope.open(record.value(), route.kind());
                byKey.computeIfAbsent(event.key(), key -> new ArrayList<>())
                        .add(new Traced<>(event, Headers.text(record, Traces.HEADER)));
            } catch (UnreadableEventException e) {
                unreadable.add(new DeadLetters.Unreadable(record, String.valueOf(e.getMessage())));
            }
        }
        for (List<Traced<E>> group : byKey.values()) {
            traces.within(
                    route.lane().topic() + " process",
                    group.stream()
                            .flatMap(traced -> traced.traceparent().stream())
                            .toList(),
                    () -> route.handler()
                            .accept(group.stream().map(Traced::event).toList()));
        }
        deadLetters.add(unreadable);
    }
}
