package dev.tideline.common.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.mangling.Mangled;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MangledEventsTest {
    @ParameterizedTest
    @MethodSource("dev.tideline.common.events.EnvelopeTest#stored")
    void anEventIsUnreadableOrCanBeSentOn(Event event) {
        Mangled.check(
                payloadOf(event),
                MangledEventsTest::open,
                (bytes, read) -> assertThat(open(payloadOf(read))).contains(read));
    }

    private static byte[] payloadOf(Event event) {
        return Envelope.of(event, null).payload().getBytes(UTF_8);
    }

    private static Optional<Event> open(byte[] payload) {
        try {
            return Optional.of(Envelope.open(payload, Event.class));
        } catch (UnreadableEventException refusal) {
            return Optional.empty();
        }
    }
}
