package dev.tideline.common.requests;

import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;

/** A text field of a {@code PATCH}: left out to keep the value, {@code null} to clear it, or a new value. */
@JsonDeserialize(using = Change.Reader.class)
public record Change(boolean isSent, @Nullable String value) {
    public static final Change NONE = new Change(false, null);

    public static Change to(@Nullable String value) {
        return new Change(true, value);
    }

    /** A check of a field, which returns null for an unset one. */
    public interface Check {
        @Nullable
        String apply(@Nullable String sent);
    }

    public Change checked(Check check) {
        return isSent ? to(check.apply(value)) : this;
    }

    public @Nullable String applyTo(@Nullable String current) {
        return isSent ? value : current;
    }

    static final class Reader extends ValueDeserializer<Change> {
        @Override
        public Change deserialize(JsonParser json, DeserializationContext context) {
            return to(context.readValue(json, String.class));
        }

        @Override
        public Change getNullValue(DeserializationContext context) {
            return to(null);
        }

        @Override
        public Change getAbsentValue(DeserializationContext context) {
            return NONE;
        }
    }
}
