package dev.tideline.system.compatibility;

import dev.tideline.system.fixture.Topics.Message;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The folder in which one release left its traces. {@link RecordRelease} writes it once, and nothing changes it. */
record Release(String name) {
    static final String DOCUMENT = "openapi.json";
    static final String EVENTS = "events.json";
    static final String UNDELIVERED = "undelivered.json";
    static final String REPLIES = "replies.json";
    static final String SETTINGS = "settings.txt";
    static final String METRICS = "metrics.txt";
    static final String SIGNATURES = "signatures.txt";

    private static final List<String> BEFORE_WEBHOOKS = List.of("0.1.0", "0.2.0");
    private static final Path ALL = Path.of("src", "test", "resources", "releases");

    static List<Release> all() throws IOException {
        try (Stream<Path> folders = Files.list(ALL)) {
            return folders.sorted()
                    .map(folder -> new Release(folder.getFileName().toString()))
                    .toList();
        }
    }

    static String dumpOf(String service) {
        return service + ".sql";
    }

    Path folder() {
        return ALL.resolve(name);
    }

    JsonNode document() {
        return JsonMapper.shared().readTree(text(DOCUMENT));
    }

    List<Message> events() {
        return List.of(JsonMapper.shared().readValue(text(EVENTS), Message[].class));
    }

    /** Empty for the releases before webhooks. */
    Optional<Undelivered> undelivered() {
        return BEFORE_WEBHOOKS.contains(name)
                ? Optional.empty()
                : Optional.of(JsonMapper.shared().readValue(text(UNDELIVERED), Undelivered.class));
    }

    List<Exchange> exchanges() {
        return List.of(JsonMapper.shared().readValue(text(REPLIES), Exchange[].class));
    }

    /** By module. The first release recorded none. */
    Optional<Map<String, Listing>> signatures() {
        return Files.exists(folder().resolve(SIGNATURES))
                ? Optional.of(Listing.parse(text(SIGNATURES)))
                : Optional.empty();
    }

    List<String> lines(String file) {
        return text(file).lines().toList();
    }

    String text(String file) {
        try {
            return Files.readString(folder().resolve(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
