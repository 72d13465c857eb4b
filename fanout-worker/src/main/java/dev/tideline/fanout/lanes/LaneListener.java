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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.kafka.listener.BatchAcknowledgingMessageListener;
import org.springframework.kafka.support.Acknowledgment;
import org.springframework.util.function.SingletonSupplier;

/**
 * Handles one lane's events. One that cannot be read becomes a dead letter. After any other failure the events from
 * there on come again, after a pause that grows, for as long as it takes; the consumer goes on polling meanwhile, and
 * so keeps its partitions.
 */
final class LaneListener<E extends Event> implements BatchAcknowledgingMessageListener<byte[], byte[]> {
    private static final Logger log = LoggerFactory.getLogger(LaneListener.class);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(1);

    private record Step(int firstRecord, Runnable work) {}

    /** An event, and the place in a trace at which it was made. */
    private record Traced<E>(E event, Optional<String> traceparent) {}

    private final LaneHandler<E> handler;
    private final DeadLetters deadLetters;
    private final Traces traces;
    private final Counter retries;
    private Duration pause = FIRST_PAUSE;

    LaneListener(LaneHandler<E> handler, DeadLetters deadLetters, Traces traces, MeterRegistry meters) {
        this.handler = handler;
        this.deadLetters = deadLetters;
        this.traces = traces;
        this.retries =
                meters.counter("tideline.lane.retries", "lane", handler.lane().topic());
    }

    @Override
    public void onMessage(List<ConsumerRecord<byte[], byte[]>> records, @Nullable Acknowledgment acknowledgment) {
        OffsetCommitter committer = new OffsetCommitter(requireNonNull(acknowledgment));
        for (Step step : stepsFor(records)) {
            try {
                step.work().run();
            } catch (RuntimeException e) {
                log.warn(
                        "Events wait on {}: {}",
                        handler.lane().topic(),
                        NestedExceptionUtils.getMostSpecificCause(e).toString());
                retries.increment();
                committer.repeatFrom(step.firstRecord(), pause);
                pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
                return;
            }
        }
        pause = FIRST_PAUSE;
        committer.finish();
    }

    /** In the order of their first records, so that all records before a step that fails are done with. */
    private List<Step> stepsFor(List<ConsumerRecord<byte[], byte[]>> records) {
        List<Step> steps = new ArrayList<>();
        Map<Object, List<Traced<E>>> groups = new HashMap<>();
        List<E> batch = new ArrayList<>();
        Supplier<Consumer<List<E>>> action =
                SingletonSupplier.of(() -> handler.prepare().apply(batch));
        for (int i = 0; i < records.size(); i++) {
            ConsumerRecord<byte[], byte[]> record = records.get(i);
            try {
                E event = Envelope.open(record.value(), handler.kind());
                List<Traced<E>> group =
                        groups.computeIfAbsent(handler.groupOf().apply(event), key -> new ArrayList<>());
                if (group.isEmpty()) {
                    steps.add(new Step(i, () -> handle(group, action)));
                }
                batch.add(event);
                group.add(new Traced<>(event, Headers.text(record, Traces.HEADER)));
            } catch (UnreadableEventException e) {
                steps.add(new Step(i, () -> deadLetters.add(record, String.valueOf(e.getMessage()))));
            }
        }
        return steps;
    }

    private void handle(List<Traced<E>> group, Supplier<Consumer<List<E>>> action) {
        traces.within(
                handler.lane().topic() + " process",
                group.stream().flatMap(traced -> traced.traceparent().stream()).toList(),
                () -> action.get().accept(group.stream().map(Traced::event).toList()));
    }
}
