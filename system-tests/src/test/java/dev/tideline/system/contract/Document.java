package dev.tideline.system.contract;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import dev.tideline.local.gateway.OpenApi;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * The OpenAPI document, read strictly.
 *
 * <p>As published, its schemas leave room for additions, so that old clients keep working. Here they are closed: no
 * field may be undocumented, and a reply must have every field.
 */
final class Document {
    private static final String SCHEMAS = "#/components/schemas/";

    private final JsonNode root = JsonMapper.shared().readTree(OpenApi.json());
    private final Map<JsonNode, Schema> compiled = new ConcurrentHashMap<>();
    private final SchemaRegistry registry = SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12,
            builder -> builder.schemaRegistryConfig(
                    SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build()));

    JsonNode root() {
        return root;
    }

    List<Operation> operations() {
        return root.required("paths")
                .propertyStream()
                .flatMap(path -> path.getValue()
                        .propertyStream()
                        .filter(method -> !method.getKey().equals("parameters"))
                        .map(method -> new Operation(
                                method.getKey().toUpperCase(Locale.ROOT), path.getKey(), method.getValue())))
                .toList();
    }

    /** Follows a {@code $ref}, if the node is one. */
    JsonNode resolve(JsonNode node) {
        return node.has("$ref") ? root.requiredAt(node.get("$ref").stringValue().substring(1)) : node;
    }

    List<String> faultsOf(JsonNode value, JsonNode schema) {
        return compiled.computeIfAbsent(schema, this::compile).validate(value).stream()
                .map(Object::toString)
                .toList();
    }

    private Schema compile(JsonNode schema) {
        ObjectNode whole = schema.deepCopy().asObject();
        whole.set("$defs", root.requiredAt("/components/schemas").deepCopy());
        whole.required("$defs").forEach(definition -> close(definition.asObject()));
        Schema ready = registry.getSchema(whole.toString().replace(SCHEMAS, "#/$defs/"));
        ready.initializeValidators();
        return ready;
    }

    private static void close(ObjectNode schema) {
        boolean isReply = schema.path("additionalProperties").asBoolean(false);
        if (isReply) {
            schema.required("properties").propertyNames().forEach(schema.putArray("required")::add);
        }
        schema.put("additionalProperties", false);
    }
}
