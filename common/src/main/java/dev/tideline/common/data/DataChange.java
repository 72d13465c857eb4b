package dev.tideline.common.data;

import static org.apiguardian.api.API.Status.INTERNAL;

import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;

/** The {@code data} of a change: left out to keep it, {@code null} to clear it, or all of the new object. */
@API(status = INTERNAL)
@JsonDeserialize(using = DataChange.Reader.class)
public record DataChange(boolean isSent, @Nullable AppData value) {
    public static final DataChange NONE = new DataChange(false, null);

    public @Nullable AppData applyTo(@Nullable AppData current) {
        return isSent ? value : current;
    }

    static final class Reader extends ValueDeserializer<DataChange> {
        @Override
        public DataChange deserialize(JsonParser json, DeserializationContext context) {
            return new DataChange(true, context.readValue(json, AppData.class));
        }

        @Override
        public DataChange getNullValue(DeserializationContext context) {
            return new DataChange(true, null);
        }

        @Override
        public DataChange getAbsentValue(DeserializationContext context) {
            return NONE;
        }
    }
}
