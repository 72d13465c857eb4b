package dev.tideline.local.gateway;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.TreeMap;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The description of the public API. It is written as YAML, whose anchors say once what many routes share. */
public final class OpenApi {
    private static final String SOURCE = "/dev/tideline/local/docs/openapi.yaml";

    private OpenApi() {}

    public static String json() {
        LoaderOptions options = new LoaderOptions();
        options.setAllowDuplicateKeys(false);
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        try (InputStream source = requireNonNull(OpenApi.class.getResourceAsStream(SOURCE), SOURCE)) {
            JsonNode document = JsonMapper.shared().valueToTree(new Yaml(options).load(source));
            document.required("paths").findValues("responses").forEach(responses -> sortByStatus(responses.asObject()));
            return JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(document);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Success must come first: a generated client may accept only the first content type that it finds. */
    private static void sortByStatus(ObjectNode responses) {
        Map<String, JsonNode> sorted = new TreeMap<>();
        responses.forEachEntry(sorted::put);
        responses.removeAll().setAll(sorted);
    }
}
