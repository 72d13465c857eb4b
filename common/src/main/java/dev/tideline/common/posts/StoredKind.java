package dev.tideline.common.posts;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/**
 * A kind as Postgres and the cache hold it. It stays in this form until it is shown, so a process that does not know a
 * kind still hands it on whole to those that do.
 *
 * @param details the kind's fields, as JSON
 */
public record StoredKind(String name, String details) {
    private static final JsonMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .build();
    private static final Map<String, Class<?>> KNOWN =
            Stream.of(Kind.class.getPermittedSubclasses()).collect(Collectors.toMap(StoredKind::nameOf, type -> type));
    private static final Kind USUAL = new Kind.Original();

    public static final StoredKind ORIGINAL = of(USUAL);

    public static StoredKind of(Kind kind) {
        return new StoredKind(nameOf(kind.getClass()), JSON.writeValueAsString(kind));
    }

    /** Empty for a kind that this version cannot read. */
    public Optional<Kind> open() {
        if (equals(ORIGINAL)) {
            return Optional.of(USUAL);
        }
        try {
            return Optional.ofNullable(KNOWN.get(name)).map(type -> (Kind) JSON.readValue(details, type));
        } catch (JacksonException unreadable) {
            return Optional.empty();
        }
    }

    private static String nameOf(Class<?> kind) {
        return kind.getAnnotation(JsonTypeName.class).value();
    }
}
