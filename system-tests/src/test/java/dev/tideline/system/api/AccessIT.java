package dev.tideline.system.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.system.client.Client;
import dev.tideline.system.fixture.SystemTest;
import dev.tideline.system.stack.TestStack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AccessIT extends SystemTest {
    @ParameterizedTest
    @ValueSource(strings = {"/feed", "/users/me", "/posts/1"})
    void aPublicRouteNeedsAUsersToken(String path) {
        String[] mine = requireNonNull(reader.client().headers().get("Authorization"))
                .substring("Bearer ".length())
                .split("\\.", -1);
        String[] his =
                requireNonNull(author.client().headers().get("Authorization")).split("\\.", -1);
        String unsigned = Base64.getUrlEncoder().withoutPadding().encodeToString("{\"alg\":\"none\"}".getBytes(UTF_8));

        assertThat(tideline.gateway()
                        .get(path)
                        .expectProblem(401, "unauthenticated")
                        .headers()
                        .firstValue("WWW-Authenticate"))
                .contains("Bearer");
        for (String token : List.of(
                "nonsense",
                tideline.stack().credential(),
                mine[0] + "." + his[1] + "." + mine[2],
                unsigned + "." + mine[1] + ".")) {
            tideline.gateway().bearing(token).get(path).expectProblem(401, "unauthenticated");
        }
    }

    @ParameterizedTest
    @CsvSource({"post-service, /internal/announced", "follow-service, /internal/pulled-authors"})
    void anInternalRouteNeedsTheServiceCredential(String service, String path) {
        int port = tideline.stack().port(service);

        Client.at(port).get(path).expectProblem(401, "unauthenticated");
        reader.client().onPort(port).get(path).expectProblem(401, "unauthenticated");
        Client.at(port).bearing(tideline.stack().credential()).get(path).expect(200);
        tideline.gateway().bearing(tideline.stack().credential()).get(path).expectProblem(404, "not_found");
    }

    @ParameterizedTest
    @CsvSource({"fanout-worker, /actuator/deadletters", "follow-service, /actuator/threshold"})
    void aCommandNeedsTheOperatorsCredentialAndTheManagementPort(String service, String path) {
        int port = tideline.stack().managementPort(service);

        Client.at(port).get(path).expectProblem(401, "unauthenticated");
        reader.client().onPort(port).get(path).expectProblem(401, "unauthenticated");
        Client.at(port).bearing(tideline.stack().credential()).get(path).expectProblem(401, "unauthenticated");
        tideline.operator(service).get(path).expect(200);
        tideline.operator(service)
                .onPort(tideline.stack().port(service))
                .get(path)
                .expectProblem(404, "not_found");
    }

    @ParameterizedTest
    @CsvSource({"post-service, true", "follow-service, true", "feed-service, true", "fanout-worker, false"})
    void aServiceWithoutItsSecretsRefusesToStart(String service, boolean hasPublicRoutes)
            throws IOException, InterruptedException {
        ProcessBuilder java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-jar",
                TestStack.serviceJar(service).toString());
        java.environment().clear();

        Process process = java.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);

        assertThat(process.waitFor()).isNotZero();
        assertThat(output).contains("These settings are missing", "TIDELINE_INTERNAL_CREDENTIAL");
        assertThat(output.contains("TIDELINE_AUTH_ISSUER")).isEqualTo(hasPublicRoutes);
    }
}
