package dev.tideline.common.data;

import static org.apiguardian.api.API.Status.INTERNAL;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonValue;
import java.io.StringWriter;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.json.JsonMapper;

/**
 * An app's own JSON. It is kept as text, so that every value comes back as it was written, {@code 1.10} included.
 *
 * @param json without white space between its tokens
 */
@API(status = INTERNAL)
@JsonDeserialize(using = AppData.Reader.class)
public record AppData(@JsonValue @JsonRawValue String json) {

    /** Takes any JSON value, and {@link DataRules} says which are allowed. As in any field, "" means unset. */
    static final class Reader extends ValueDeserializer<@Nullable AppData> {
        @Override
        public @Nullable AppData deserialize(JsonParser sent, DeserializationContext context) {
            if (sent.hasToken(JsonToken.VALUE_STRING) && sent.getString().isEmpty()) {
                return null;
            }
            StringWriter json = new StringWriter();
            try (JsonGenerator copy = JsonMapper.shared().createGenerator(json)) {
                copyToken(sent, copy);
                while (!copy.streamWriteContext().inRoot()) {
                    sent.nextToken();
                    copyToken(sent, copy);
                }
            }
            return new AppData(json.toString());
        }

        private static void copyToken(JsonParser sent, JsonGenerator copy) {
            if (sent.currentToken().isNumeric()) {
                copy.writeNumber(sent.getString());
            } else {
                copy.copyCurrentEvent(sent);
            }
        }
    }
}
