package dev.tideline.common.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tideline.common.ids.UserId;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventJsonTest {
    /** {@link Event.FolloweesChanged}, as a later version might have it. */
    record Grown(UserId readerId, long version, @Nullable UserId followeeId) {}

    private static final UserId READER = new UserId(7);

    @Test
    void anEventThatWasStoredBeforeItGainedAFieldIsRead() {
        String stored = EventJson.write(new Event.FolloweesChanged(READER, 3));

        assertThat(read(stored)).isEqualTo(new Grown(READER, 3, null));
    }

    @Test
    void theNewFieldIsWrittenOnlyIfItIsSet() {
        Grown grown = new Grown(READER, 3, new UserId(8));

        assertThat(read(EventJson.write(grown))).isEqualTo(grown);
        assertThat(EventJson.write(new Grown(READER, 3, null))).doesNotContain("followee_id");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'version':3}",
                "{'reader_id':null,'version':3}",
                "{'reader_id':'7'}",
                "{'reader_id':'7','version':null}",
                "{'reader_id':'7','version':''}",
                "{'reader_id':'7','version':3,'followee_id':'x'}",
                "{'reader_id':'7','version':3} {}"
            })
    void anIncompleteOrDamagedEventIsUnreadable(String payload) {
        assertThatThrownBy(() -> read(payload.replace('\'', '"'))).isInstanceOf(UnreadableEventException.class);
    }

    private static Grown read(String payload) {
        return EventJson.read(payload.getBytes(UTF_8), Grown.class);
    }
}
