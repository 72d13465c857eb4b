package dev.tideline.local.stack;

import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The services' log format: one JSON object a line, in the Elastic Common Schema. */
final class EcsLog {
    private EcsLog() {}

    /** The message and the stack trace. What the JVM itself prints is not JSON, and stays as it is. */
    static String readable(String line) {
        try {
            JsonNode entry = JsonMapper.shared().readTree(line);
            if (!entry.has("message")) {
                return line;
            }
            return entry.path("message").asString() + "\n"
                    + entry.at("/error/stack_trace").asString("");
        } catch (JacksonException e) {
            return line;
        }
    }
}
