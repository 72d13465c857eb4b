package dev.tideline.system.contract;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.util.List;
import java.util.stream.IntStream;
import org.apiguardian.api.API;
import tools.jackson.databind.JsonNode;

/**
 * One method on one path of the OpenAPI document.
 *
 * @param path a template, such as {@code /posts/{id}}
 */
@API(status = INTERNAL)
public record Operation(String method, String path, JsonNode description) {
    /** The first segment of the path, such as {@code /posts}. */
    String prefix() {
        return "/" + path.split("/", -1)[1];
    }

    boolean isAdmin() {
        return prefix().equals("/admin");
    }

    boolean takes(String requestMethod, String rawPath) {
        if (!method.equals(requestMethod)) {
            return false;
        }
        List<String> wanted = List.of(path.split("/", -1));
        List<String> given = List.of(rawPath.split("/", -1));
        return wanted.size() == given.size()
                && IntStream.range(0, wanted.size())
                        .allMatch(i -> wanted.get(i).startsWith("{")
                                ? !given.get(i).isEmpty()
                                : wanted.get(i).equals(given.get(i)));
    }

    @Override
    public String toString() {
        return method + " " + path;
    }
}
