package dev.tideline.transfer.rows;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apiguardian.api.API;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.json.JsonMapper;

/** Takes JSON apart by cutting its text, so that {@code 1.10} and {@code 12345678901234567890} stay as written. */
@API(status = INTERNAL)
public final class ExactJson {
    public record Field(String name, Cell value) {}

    private ExactJson() {}

    /**
     * The fields of an object that are not null.
     *
     * @throws JacksonException unless the text is one object
     */
    public static List<Field> fieldsOf(String object) {
        List<Field> fields = new ArrayList<>();
        forEachField(object, fields::add);
        return fields;
    }

    /** The same one at a time, so the caller has those that come before a fault. */
    public static void forEachField(String object, Consumer<Field> action) {
        read(object, JsonToken.START_OBJECT, parser -> {
            while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
                String name = parser.currentName();
                if (parser.nextToken() != JsonToken.VALUE_NULL) {
                    action.accept(new Field(name, valueAt(parser, object)));
                }
            }
        });
    }

    /** Throws {@link JacksonException} unless the text is one array. */
    public static List<Cell> elementsOf(String array) {
        List<Cell> elements = new ArrayList<>();
        read(array, JsonToken.START_ARRAY, parser -> {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                elements.add(valueAt(parser, array));
            }
        });
        return elements;
    }

    /** Says where the text goes wrong, without repeating any of it. */
    public static String describe(JacksonException failure) {
        if (failure instanceof StreamConstraintsException) {
            return "it is nested too deeply, or has a name or number that is too long";
        }
        return failure.getLocation() == null
                ? "it cannot be parsed"
                : "it goes wrong near character "
                        + Math.max(1, failure.getLocation().getCharOffset());
    }

    private static void read(String json, JsonToken start, Consumer<JsonParser> contents) {
        try (JsonParser parser = JsonMapper.shared().createParser(json.toCharArray())) {
            if (parser.nextToken() != start) {
                throw new StreamReadException(parser, "Another kind of value");
            }
            contents.accept(parser);
            if (parser.nextToken() != null) {
                throw new StreamReadException(parser, "More than one value");
            }
        }
    }

    private static Cell valueAt(JsonParser parser, String json) {
        JsonToken token = parser.currentToken();
        if (token.isStructStart()) {
            int start = (int) parser.currentTokenLocation().getCharOffset();
            parser.skipChildren();
            return new Cell(Cell.Form.OTHER_JSON, json.substring(start, (int)
                    parser.currentLocation().getCharOffset()));
        }
        if (token == JsonToken.VALUE_STRING) {
            return new Cell(Cell.Form.STRING, parser.getString());
        }
        return new Cell(token.isNumeric() ? Cell.Form.NUMBER : Cell.Form.OTHER_JSON, parser.getString());
    }
}
