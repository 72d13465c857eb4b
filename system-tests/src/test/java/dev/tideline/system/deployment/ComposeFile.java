package dev.tideline.system.deployment;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/**
 * The parts of docker-compose.yml that tests look at, with its anchors resolved and its variables at their defaults.
 */
record ComposeFile(Map<String, Container> services) {
    static final Path CHECKOUT = Path.of("..");

    record Container(
            @Nullable String image,
            List<String> entrypoint,
            List<String> command,
            Map<String, @Nullable String> environment,
            List<String> ports,
            List<String> profiles,
            List<String> volumes,
            Map<String, Dependency> dependsOn,
            HealthCheck healthcheck) {
        Container {
            entrypoint = requireNonNullElse(entrypoint, List.of());
            command = requireNonNullElse(command, List.of());
            environment = requireNonNullElse(environment, Map.of());
            ports = requireNonNullElse(ports, List.of());
            profiles = requireNonNullElse(profiles, List.of());
            volumes = requireNonNullElse(volumes, List.of());
            dependsOn = requireNonNullElse(dependsOn, Map.of());
        }
    }

    record Dependency(String condition) {}

    record HealthCheck(List<String> test) {
        URI url() {
            return URI.create(test.get(test.size() - 1));
        }
    }

    static ComposeFile read() {
        try {
            String text = Files.readString(CHECKOUT.resolve("docker-compose.yml"));
            Object yaml = new Yaml().load(text.replaceAll("\\$\\{\\w+:-([^}]*)}", "$1"));
            return JsonMapper.builder()
                    .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                    .build()
                    .convertValue(yaml, ComposeFile.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What a plain {@code docker compose up} starts. */
    List<String> withoutProfile() {
        return services.keySet().stream()
                .filter(name -> container(name).profiles().isEmpty())
                .toList();
    }

    Container container(String name) {
        return requireNonNull(services.get(name), name);
    }
}
