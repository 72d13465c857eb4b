package dev.tideline.common.transfer;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.events.EventSender;
import dev.tideline.common.events.Lane;
import dev.tideline.common.events.LaneOffsets;
import dev.tideline.common.events.Offsets;
import dev.tideline.common.problems.Problem;
import org.apiguardian.api.API;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.kafka.KafkaException;
import org.springframework.stereotype.Component;

/** Says how much of an import is stored and has not reached the caches yet. */
@API(status = INTERNAL)
@Component
@Import(LaneOffsets.class)
public final class ImportBacklog {

    /** A number of events. At 0, every feed shows all that was imported before the question. */
    @API(status = INTERNAL)
    public record Pending(long pending) {}

    private final JdbcClient jdbc;
    private final EventSender sender;
    private final LaneOffsets offsets;

    ImportBacklog(JdbcClient jdbc, EventSender sender, LaneOffsets offsets) {
        this.jdbc = jdbc;
        this.sender = sender;
        this.offsets = offsets;
    }

    /** Looks at the stages in the order in which work passes them, so that none slips by in between. */
    public Pending pending() {
        long inOutbox = jdbc.sql("select count(*) from outbox where topic = ?")
                .param(Lane.IMPORTS.topic())
                .query(Long.class)
                .single();
        createTopics();
        return new Pending(inOutbox + lagOf(Lane.IMPORTS) + lagOf(Lane.IMPORT_CHUNKS));
    }

    private void createTopics() {
        try {
            sender.createTopics();
        } catch (KafkaException e) {
            throw Problem.unavailable("Kafka", e);
        }
    }

    /**
     * A worker may put part of an event back on its own lane before it commits the event. So the lane's end is read after
     * the workers' place, or that part could be missed.
     */
    private long lagOf(Lane lane) {
        Offsets handled = offsets.handled(lane, offsets.written(lane));
        return handled.distanceTo(offsets.written(lane));
    }
}
