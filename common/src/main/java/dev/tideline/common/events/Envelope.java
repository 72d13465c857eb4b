package dev.tideline.common.events;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.requests.Fields;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** An event as it is stored in the outbox and sent to Kafka: JSON, with its topic, its key and its trace. */
public record Envelope(
        String topic, String key, String payload, @Nullable String traceparent) {

    /** The content type of a public event, in Kafka and at a webhook. */
    @API(status = INTERNAL)
    public static final String CLOUD_EVENT = "application/cloudevents+json";

    public static Envelope of(Event event, @Nullable String traceparent) {
        return new Envelope(event.lane().topic(), event.key().toString(), EventJson.write(event), traceparent);
    }

    /** Throws {@link UnreadableEventException} if the bytes are not an event of that kind. */
    public static <E extends Event> E open(byte @Nullable [] payload, Class<E> kind) {
        Event event = payload == null ? null : EventJson.read(payload, Event.class);
        if (!kind.isInstance(event)) {
            throw new UnreadableEventException("Expected " + kind.getSimpleName() + " but found " + event, null);
        }
        // JSON can spell these, and they would be changed or refused wherever the event led.
        if (!Fields.isStorable(String.valueOf(event))) {
            throw new UnreadableEventException("The event holds NUL or an unpaired surrogate", null);
        }
        return kind.cast(event);
    }
}
