package dev.tideline.system.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.servers.process.Command;
import dev.tideline.system.fixture.SystemTest;
import dev.tideline.system.fixture.Tags;
import dev.tideline.system.fixture.Tideline;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Every part names the version of the pom. */
@Tag(Tags.SMOKE)
class VersionIT extends SystemTest {
    private static final String VERSION = System.getProperty("tideline.version");

    @Test
    void eachServiceShowsIt() {
        assertThat(Tideline.SERVICES)
                .map(service -> tideline.operator(service)
                        .get("/actuator/info")
                        .expect(200)
                        .json())
                .map(info -> info.at("/build/version").asString())
                .containsOnly(VERSION);
    }

    @Test
    void eachProgramPrintsIt() {
        Stream<String> jars = Stream.concat(
                Tideline.SERVICES.stream().map(service -> "../%1$s/target/%1$s.jar".formatted(service)),
                Stream.of("../deploy/local/target/local.jar", "../deploy/transfer/target/transfer.jar"));

        assertThat(jars)
                .map(jar -> Command.java().with("-jar", jar, "--version").run().strip())
                .containsOnly("Tideline " + VERSION);
    }

    @Test
    void theChartAndTheOpenApiDocumentHaveIt() {
        assertThat(Path.of("../deploy/helm/Chart.yaml"))
                .content()
                .containsPattern("(?m)^version: \\Q" + VERSION + "\\E$")
                .containsPattern("(?m)^appVersion: \\Q" + VERSION + "\\E$");
        assertThat(tideline.gateway()
                        .lenient()
                        .get("/openapi.json")
                        .expect(200)
                        .json()
                        .at("/info/version")
                        .asString())
                .isEqualTo(VERSION);
    }
}
