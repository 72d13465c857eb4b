package dev.tideline.system.compatibility;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Finds what, between two OpenAPI 3.1 documents, would break a client that was written for the first.
 *
 * <p>The library openapi-diff does not do here: it misses changed types in 3.1, and knows nothing of error codes.
 */
final class ApiChanges {
    private static final String PROBLEM = "application/problem+json";
    private static final List<String> METHODS = List.of("get", "put", "post", "patch", "delete", "head", "options");

    private final Versions documents;
    private final List<String> breaks = new ArrayList<>();

    private ApiChanges(Versions documents) {
        this.documents = documents;
    }

    static List<String> breaking(JsonNode released, JsonNode today) {
        Versions documents = new Versions(released, today);
        ApiChanges changes = new ApiChanges(documents);
        Versions paths = documents.child("paths");
        for (String path : paths.then().propertyNames()) {
            METHODS.stream()
                    .filter(paths.then().path(path)::has)
                    .forEach(method -> changes.compareOperation(path, paths.child(path), method));
        }
        return changes.breaks;
    }

    private void compareOperation(String path, Versions item, String method) {
        String place = method.toUpperCase(Locale.ROOT) + " " + path;
        Versions operation = item.child(method);
        if (isGone(place, operation)) {
            return;
        }
        if (operation.child("operationId").differ()) {
            breaks.add(place + " has another operationId, which names it in generated clients");
        }
        if (!securityOf(documents.now(), operation.now()).containsAll(securityOf(documents.then(), operation.then()))) {
            breaks.add(place + " asks for other credentials");
        }
        compareParameters(
                place,
                new Versions(
                        parametersOf(documents.then(), item.then(), method),
                        parametersOf(documents.now(), item.now(), method)));

        Versions body = operation.child("requestBody").resolvedIn(documents);
        checkNotNewlyRequired(place + " body", body);
        forEachKept(place + " body", body.child("content"), (at, media) -> compareSchema(at, media, Flow.REQUEST));
        forEachKept(place, operation.child("responses"), this::compareResponse);
    }

    private void compareParameters(String place, Versions parameters) {
        forEachKept(place, parameters, (at, parameter) -> compareSchema(at, parameter, Flow.REQUEST));
        for (String name : parameters.now().propertyNames()) {
            checkNotNewlyRequired(place + " " + name, parameters.child(name));
        }
    }

    private void compareResponse(String place, Versions response) {
        forEachKept(place + " header", response.child("headers"), (at, header) -> {
            if (isRequired(header.then()) && !isRequired(header.now())) {
                breaks.add(at + " may now be absent");
            }
            compareSchema(at, header, Flow.REPLY);
        });
        forEachKept(place, response.child("content"), (at, media) -> compareSchema(at, media, Flow.REPLY));

        // An error has one example for each of its codes.
        Versions codes = response.child("content").child(PROBLEM).child("examples");
        codes.then().propertyNames().forEach(code -> isGone(place + " code " + code, codes.child(code)));
    }

    private void compareSchema(String place, Versions owner, Flow flow) {
        breaks.addAll(SchemaChanges.breaking(place, owner.child("schema"), flow, documents));
    }

    private void forEachKept(String place, Versions entries, BiConsumer<String, Versions> comparison) {
        for (String name : entries.then().propertyNames()) {
            if (!isGone(place + " " + name, entries.child(name))) {
                comparison.accept(place + " " + name, entries.child(name).resolvedIn(documents));
            }
        }
    }

    private boolean isGone(String place, Versions part) {
        if (part.now().isMissingNode()) {
            breaks.add(place + " is gone");
        }
        return part.now().isMissingNode();
    }

    private void checkNotNewlyRequired(String place, Versions part) {
        if (isRequired(part.now()) && !isRequired(part.then())) {
            breaks.add(place + " is now required");
        }
    }

    private static boolean isRequired(JsonNode part) {
        return part.path("required").asBoolean(false);
    }

    /** The ways to sign in, of which a client needs one. An empty way is to show nothing. */
    private static List<JsonNode> securityOf(JsonNode document, JsonNode operation) {
        JsonNode ways = operation.has("security") ? operation.path("security") : document.path("security");
        return ways.isEmpty() ? List.of(JsonMapper.shared().createObjectNode()) : List.copyOf(ways.values());
    }

    /** The path's parameters and the operation's own, under names such as {@code query limit}. */
    private static JsonNode parametersOf(JsonNode document, JsonNode item, String method) {
        var byName = JsonMapper.shared().createObjectNode();
        Stream.of(item, item.path(method))
                .flatMap(owner -> owner.path("parameters").valueStream())
                .map(parameter -> Versions.resolve(parameter, document))
                .forEach(parameter -> byName.set(
                        parameter.required("in").stringValue() + " "
                                + parameter.required("name").stringValue(),
                        parameter));
        return byName;
    }
}
