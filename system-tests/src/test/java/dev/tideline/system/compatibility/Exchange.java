package dev.tideline.system.compatibility;

import dev.tideline.system.client.Reply;
import dev.tideline.system.fixture.Tideline;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A request that can be repeated, and what it was answered. */
record Exchange(Request request, int status, JsonNode reply) {
    /** The first goes with the clock, and the others are prose. */
    private static final List<String> UNPROMISED = List.of("newer", "title", "detail");

    static Exchange of(Request request, Tideline tideline) {
        Reply reply = request.sendTo(tideline);
        JsonNode body = reply.body().isEmpty()
                ? JsonMapper.shared().nullNode()
                : reply.json().asObject().remove(UNPROMISED);
        return new Exchange(request, reply.status(), body);
    }

    /** Where a later answer says something else. It may have more fields. */
    List<String> differencesIn(Exchange later) {
        Stream<String> differences = status == later.status
                ? differences("", reply, later.reply)
                : Stream.of("the status was %d, and is %d".formatted(status, later.status));
        return differences
                .map(what -> "%s %s by %s: %s".formatted(request.method(), request.path(), request.by(), what))
                .toList();
    }

    private static Stream<String> differences(String place, JsonNode then, JsonNode now) {
        if (then.isObject() && now.isObject()) {
            return then.propertyNames().stream()
                    .flatMap(field -> differences(place + "/" + field, then.path(field), now.path(field)));
        }
        if (then.isArray() && now.isArray() && then.size() == now.size()) {
            return IntStream.range(0, then.size())
                    .boxed()
                    .flatMap(i -> differences(place + "/" + i, then.path(i), now.path(i)));
        }
        // A dump moves the times at which held-back posts fall due, so that it does not age.
        boolean isHeldBackInBoth = place.endsWith("/held_until") && then.isString() && now.isString();
        return then.equals(now) || isHeldBackInBoth
                ? Stream.empty()
                : Stream.of("%s was %s, and is %s".formatted(place, then, now.isMissingNode() ? "gone" : now));
    }
}
