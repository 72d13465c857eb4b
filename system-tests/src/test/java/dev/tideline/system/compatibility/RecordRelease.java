package dev.tideline.system.compatibility;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.local.gateway.OpenApi;
import dev.tideline.system.fixture.Tideline;
import dev.tideline.system.fixture.Topics.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.databind.json.JsonMapper;

/** Makes a {@link Release} of this checkout: {@code system-tests/run RecordRelease -Dfixture=0.3.0}. */
class RecordRelease {
    private static final List<String> NO_LONGER_SENT = List.of("followers_changed");

    private final Map<String, String> files = new HashMap<>();

    @Test
    void record() throws IOException {
        Release release = new Release(requireNonNull(System.getProperty("fixture"), "Name it with -Dfixture=VERSION"));
        assertThat(release.folder()).as("A release is recorded once").doesNotExist();
        files.put(Release.SIGNATURES, Checkout.current().signatures());

        try (Tideline tideline = new Tideline(Story.SETTINGS)) {
            recordStory(tideline);
            files.put(Release.METRICS, String.join("\n", Names.ofMetrics(tideline)));
            files.put(Release.UNDELIVERED, json(Undelivered.cause(tideline)));
        }
        files.put(Release.SETTINGS, String.join("\n", Names.ofSettings()));
        files.put(Release.DOCUMENT, OpenApi.json());

        Files.createDirectories(release.folder());
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.writeString(
                    release.folder().resolve(file.getKey()), file.getValue().strip() + "\n");
        }
    }

    /** The replies are those that the release gave once it had done the work that is left in the dumps. */
    private void recordStory(Tideline tideline) throws IOException {
        Backlog backlog = new Backlog(tideline.posts(), tideline.people(), tideline.topics());
        Supplier<List<Message>> sent = tideline.topics().watchWithPublicEvents();
        Story story = new Story(tideline);
        story.begin();
        backlog.awaitDone();
        files.put(Release.EVENTS, json(samplesOf(sent)));

        List<String> consumers = List.of("kafka", Tideline.WORKER);
        List<String> writers = List.of(Tideline.POSTS, Tideline.FOLLOWS);
        try {
            consumers.forEach(tideline.stack()::freeze);
            story.end();
            writers.forEach(tideline.stack()::freeze);
            files.put(Release.dumpOf(Tideline.POSTS), new Dump(tideline.posts()).sql());
            files.put(Release.dumpOf(Tideline.FOLLOWS), new Dump(tideline.people()).sql());
        } finally {
            Stream.concat(consumers.stream(), writers.stream()).forEach(tideline.stack()::thaw);
        }

        backlog.awaitDone();
        tideline.awaitWell();
        tideline.awaitDelivered();
        List<Exchange> exchanges = story.questions().stream()
                .map(question -> Exchange.of(question, tideline))
                .toList();
        assertThat(exchanges).allMatch(exchange -> exchange.status() < 500);
        files.put(Release.REPLIES, json(exchanges));
    }

    /** One record of each type on each of its topics. */
    private static Collection<Message> samplesOf(Supplier<List<Message>> sent) {
        List<String> types = Stream.concat(Names.ofEvents().stream(), Names.ofPublicEvents().stream())
                .filter(type -> !NO_LONGER_SENT.contains(type))
                .toList();
        Map<String, Message> samples = new TreeMap<>();
        await("Story to cause every type of event")
                .atMost(Duration.ofSeconds(15))
                .untilAsserted(() -> {
                    sent.get()
                            .forEach(message -> samples.putIfAbsent(message.topic() + " " + typeOf(message), message));
                    assertThat(samples.values()).map(RecordRelease::typeOf).containsAll(types);
                });
        return samples.values();
    }

    private static String typeOf(Message message) {
        return JsonMapper.shared().readTree(message.value()).required("type").stringValue();
    }

    private static String json(Object value) {
        return JsonMapper.shared()
                .writer()
                .with(new DefaultPrettyPrinter().withArrayIndenter(new DefaultIndenter()))
                .writeValueAsString(value);
    }
}
