package dev.tideline.common.outbox;

import dev.tideline.common.events.Envelope;
import dev.tideline.common.events.Event;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The events of one transaction. They are sent if and only if it commits. */
public final class Outbox {

    private final JdbcClient jdbc;
    private final @Nullable String traceparent;
    private final List<Event.Invalidation> invalidations = new ArrayList<>();

    Outbox(JdbcClient jdbc, @Nullable String traceparent) {
        this.traceparent = traceparent;
        this.jdbc = jdbc;
    }

    public void add(Event event) {
        addDelayed(event, Duration.ZERO);
    }

    public void addDelayed(Event event, Duration delay) {
        Envelope envelope = Envelope.of(event, traceparent);
        jdbc.sql(
                        "insert into outbox (topic, key, payload, due_at, traceparent) values (?, ?, ?, now() + ? * interval '1 ms', ?)")
                .params(envelope.topic(), envelope.key(), envelope.payload(), delay.toMillis())
                .param(envelope.traceparent())
                .update();
        if (event instanceof Event.Invalidation invalidation) {
            invalidations.add(invalidation);
        }
    }

    List<Event.Invalidation> invalidations() {
        return invalidations;
    }
}
