package dev.tideline.common.events;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tideline.common.records.Shape;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/**
 * The JSON of events. Every field must be there, unless it is {@code @Nullable}. That is how an event gains a field: it
 * is null in the events that were stored before, and a version that does not know it ignores it.
 */
final class EventJson {
    private static final JsonMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .changeDefaultPropertyInclusion(fields -> fields.withValueInclusion(JsonInclude.Include.NON_NULL))
            .build();

    private EventJson() {}

    static String write(Object event) {
        return JSON.writeValueAsString(event);
    }

    /** Throws {@link UnreadableEventException} for a damaged or incomplete event. */
    static <E> E read(byte[] payload, Class<E> type) {
        try {
            JsonNode sent = JSON.readTree(payload);
            if (!sent.isObject()) {
                throw new UnreadableEventException("Not an event: not a JSON object", null);
            }
            E event = JSON.treeToValue(sent, type);
            for (Shape.Field field : Shape.of(event.getClass()).fields()) {
                if (!field.isNullable() && !sent.hasNonNull(field.name())) {
                    throw new UnreadableEventException("The event lacks " + field.name(), null);
                }
            }
            return event;
        } catch (JacksonException e) {
            throw new UnreadableEventException("Not an event: " + e.getOriginalMessage(), e);
        }
    }
}
