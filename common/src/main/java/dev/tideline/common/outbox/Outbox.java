package dev.tideline.common.outbox;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.events.Envelope;
import dev.tideline.common.events.Event;
import dev.tideline.common.publicevents.PublicEvent;
import java.time.Clock;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The events of one transaction. They are sent if and only if it commits. */
public final class Outbox {

    private final JdbcClient jdbc;
    private final @Nullable String traceparent;
    private final boolean announces;
    private final Clock clock;
    private final List<Event.Invalidation> invalidations = new ArrayList<>();

    Outbox(JdbcClient jdbc, @Nullable String traceparent, boolean announces, Clock clock) {
        this.clock = clock;
        this.announces = announces;
        this.traceparent = traceparent;
        this.jdbc = jdbc;
    }

    public void add(Event event) {
        addDelayed(event, Duration.ZERO);
    }

    public void addDelayed(Event event, Duration delay) {
        store(Envelope.of(event, traceparent), delay);
        if (event instanceof Event.Invalidation invalidation) {
            invalidations.add(invalidation);
        }
    }

    /** Tells the app's backend of this change, if it listens. */
    @API(status = INTERNAL)
    public void announce(PublicEvent event) {
        if (announces) {
            store(event.seal(clock.instant().truncatedTo(ChronoUnit.MILLIS), traceparent), Duration.ZERO);
        }
    }

    private void store(Envelope envelope, Duration delay) {
        jdbc.sql(
                        "insert into outbox (topic, key, payload, due_at, traceparent) values (?, ?, ?, now() + ? * interval '1 ms', ?)")
                .params(envelope.topic(), envelope.key(), envelope.payload(), delay.toMillis())
                .param(envelope.traceparent())
                .update();
    }

    List<Event.Invalidation> invalidations() {
        return invalidations;
    }
}
