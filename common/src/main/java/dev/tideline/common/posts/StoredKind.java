package dev.tideline.common.posts;

import static org.apiguardian.api.API.Status.INTERNAL;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apiguardian.api.API;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/**
 * A kind as Postgres and the cache hold it. It keeps this form, so a process that does not know a kind still hands it
 * on whole to those that do.
 *
 * @param details the kind's fields, as JSON
 * @param open the kind itself, parsed once; empty for one that this version cannot read
 */
public record StoredKind(
        String name, String details, @JsonIgnore Optional<Kind> open) {
    private static final JsonMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .build();
    private static final Map<String, Class<?>> KNOWN =
            Stream.of(Kind.class.getPermittedSubclasses()).collect(Collectors.toMap(StoredKind::nameOf, type -> type));
    public static final StoredKind ORIGINAL = of(new Kind.Original());

    @API(status = INTERNAL)
    public StoredKind {}

    @JsonCreator
    public StoredKind(String name, String details) {
        this(name, details, parse(name, details));
    }

    public static StoredKind of(Kind kind) {
        return new StoredKind(nameOf(kind.getClass()), JSON.writeValueAsString(kind), Optional.of(kind));
    }

    private static Optional<Kind> parse(String name, String details) {
        if (ORIGINAL.name.equals(name) && ORIGINAL.details.equals(details)) {
            return ORIGINAL.open;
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
