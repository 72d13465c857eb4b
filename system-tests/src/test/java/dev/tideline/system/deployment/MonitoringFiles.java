package dev.tideline.system.deployment;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The queries in deploy/monitoring. */
final class MonitoringFiles {
    private static final Path FOLDER = ComposeFile.CHECKOUT.resolve("deploy/monitoring");

    static final Path ALERTS = FOLDER.resolve("alerts.yml");

    private MonitoringFiles() {}

    static List<Query> ofAlerts() throws IOException {
        Object rules = new Yaml().load(Files.readString(ALERTS));
        return queriesIn(JsonMapper.shared().valueToTree(rules), "/annotations/summary");
    }

    static List<Query> ofDashboard() {
        return queriesIn(JsonMapper.shared().readTree(FOLDER.resolve("grafana/tideline.json")), "/legendFormat");
    }

    private static List<Query> queriesIn(JsonNode file, String caption) {
        return file.findParents("expr").stream()
                .map(owner -> new Query(
                        owner.path("expr").asString(), owner.at(caption).asString()))
                .toList();
    }
}
