package dev.tideline.common.posts;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;

/** Writes a time as the API has it. A {@code DateTimeFormatter} takes as long for that as all the rest of a post. */
public final class ReplyTimes extends ValueSerializer<Instant> {
    private static final char[] FORM = "0000-00-00T00:00:00.000Z".toCharArray();

    @Override
    public void serialize(Instant time, JsonGenerator json, SerializationContext context) {
        LocalDateTime utc = LocalDateTime.ofEpochSecond(time.getEpochSecond(), time.getNano(), ZoneOffset.UTC);
        char[] text = FORM.clone();
        endAt(3, utc.getYear(), text);
        endAt(6, utc.getMonthValue(), text);
        endAt(9, utc.getDayOfMonth(), text);
        endAt(12, utc.getHour(), text);
        endAt(15, utc.getMinute(), text);
        endAt(18, utc.getSecond(), text);
        endAt(22, utc.getNano() / 1_000_000, text);
        json.writeString(text, 0, text.length);
    }

    private static void endAt(int place, int number, char[] text) {
        for (int rest = number, at = place; rest > 0; rest /= 10, at--) {
            text[at] = (char) ('0' + rest % 10);
        }
    }
}
