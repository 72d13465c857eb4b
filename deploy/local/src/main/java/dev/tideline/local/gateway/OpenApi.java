package dev.tideline.local.gateway;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.json.JsonMapper;

/** The description of the public API. It is written as YAML, whose anchors say once what many routes share. */
public final class OpenApi {
    private static final String SOURCE = "/dev/tideline/local/docs/openapi.yaml";

    private OpenApi() {}

    public static String json() {
        LoaderOptions options = new LoaderOptions();
        options.setAllowDuplicateKeys(false);
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        try (InputStream source = requireNonNull(OpenApi.class.getResourceAsStream(SOURCE), SOURCE)) {
            Object document = new Yaml(options).load(source);
            return JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(document);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
