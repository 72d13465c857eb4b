package dev.tideline.system.deployment;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tideline.local.gateway.Routes;
import dev.tideline.local.stack.Service;
import dev.tideline.system.fixture.Tags;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerPort;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Probe;
import io.fabric8.kubernetes.api.model.networking.v1.HTTPIngressPath;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import io.fabric8.kubernetes.api.model.networking.v1.IngressServiceBackend;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.openshift.api.model.monitoring.v1.PodMonitor;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.FieldSource;

/** What can be told from the rendered chart. It needs Helm, so the build runs it only with {@code -Dhelm=PROGRAM}. */
@Tag(Tags.EXTENDED)
class ChartCheck {
    private static final List<String> REQUIRED = List.of(
            "image.repository",
            "image.tag",
            "auth.issuer",
            "databases.posts",
            "databases.graph",
            "kafka.bootstrapServers",
            "secrets.name",
            "ingress.host");
    private static final int MAIN_PORT = 8080;
    private static final int MANAGEMENT_PORT = 8081;

    private static final String rendered = Chart.example();
    private static final Manifests example = Manifests.parse(rendered);
    private static final Manifests least = Manifests.parse(withRequired(REQUIRED.stream()));

    @ParameterizedTest
    @CsvSource({
        "readinessProbe:, readynessProbe:, readynessProbe",
        "secretKeyRef:, secretRef:, secretRef",
        "pathType:, pathtype:, pathtype",
        "relabelings:, relabellings:, relabellings",
        "lagThreshold:, lagTreshold:, lagTreshold",
        "policy/v1, policy/v1beta1, no model",
        "value: \"500\", value: 500, Cannot coerce",
        "enableServiceLinks:, automountServiceAccountToken:, duplicate key"
    })
    void aSlipInATemplateWouldFailTheParsing(String right, String wrong, String complaint) {
        assertThatThrownBy(() -> Manifests.parse(rendered.replace(right, wrong)))
                .hasMessageContaining(complaint);
    }

    @ParameterizedTest
    @FieldSource("REQUIRED")
    void aMissingValueIsNamed(String missing) {
        assertThatThrownBy(() -> withRequired(REQUIRED.stream().filter(value -> !value.equals(missing))))
                .hasMessageContaining(missing + " is required");
    }

    @ParameterizedTest
    @CsvSource({
        "autoscaling.minReplicas=0, the watermark stands still",
        "autoscaling.maxReplicas=13, further workers would be idle",
        "settings.TIDELINE_REDIS_URL=redis://plain, TIDELINE_REDIS_URL is set by the chart",
        "storage.publicUrl=, storage.publicUrl is required",
        "rateLimits.reads=0, meet the specifications",
        "kafka.tsl=true, meet the specifications"
    })
    void aBadValueIsRefused(String assignment, String complaint) {
        assertThatThrownBy(() -> Chart.example(assignment)).hasMessageContaining(complaint);
    }

    @Test
    void theDefaultsNeedNoCustomResource() {
        assertThat(least.resources())
                .extracting(resource -> resource.getClass().getSimpleName())
                .containsOnly("Deployment", "Service", "PodDisruptionBudget", "Ingress");
    }

    @Test
    void theIngressHasExactlyTheGatewaysRoutesForUsers() {
        assertThat(routesOf(example)).isEqualTo(onMainPort(Routes.SERVICE_BY_PREFIX));
    }

    @Test
    void theIngressOffersAdminWhenAskedTo() {
        assertThat(routesOf(Manifests.parse(Chart.example("ingress.admin=true"))))
                .containsAllEntriesOf(onMainPort(Routes.SERVICE_BY_PREFIX))
                .containsAllEntriesOf(onMainPort(Routes.SERVICE_BY_ADMIN_PREFIX))
                .hasSize(Routes.SERVICE_BY_PREFIX.size() + Routes.SERVICE_BY_ADMIN_PREFIX.size());
        assertThatThrownBy(() -> Chart.example("ingress.admin=true", "serverKeys.enabled=false"))
                .hasMessageContaining("ingress.admin needs serverKeys.enabled");
    }

    @Test
    void serverKeysAndTheWebhookGoOnlyToTheServicesThatUseThem() {
        Manifests webhookAlone = Manifests.parse(Chart.example("events.enabled=false"));

        assertThat(servicesWith("TIDELINE_SERVER_KEYS", example))
                .containsOnly(Service.POST_SERVICE, Service.FOLLOW_SERVICE, Service.FEED_SERVICE);
        assertThat(servicesWith("TIDELINE_WEBHOOK_SECRET", example)).containsOnly(Service.FANOUT_WORKER);
        assertThat(servicesWith("TIDELINE_EVENTS_ENABLED", webhookAlone))
                .containsOnly(Service.POST_SERVICE, Service.FOLLOW_SERVICE);
        assertThat(Stream.of("TIDELINE_SERVER_KEYS", "TIDELINE_WEBHOOK_SECRET", "TIDELINE_EVENTS_ENABLED"))
                .allSatisfy(
                        variable -> assertThat(servicesWith(variable, least)).isEmpty());
    }

    @Test
    void everyVariableIsASettingOfSomeService() throws IOException {
        KnownSettings known = KnownSettings.read();

        assertThat(Stream.of(Service.values()).flatMap(service -> example.container(service).getEnv().stream()))
                .extracting(EnvVar::getName)
                .filteredOn(variable -> !known.include(variable))
                .containsOnly("JAVA_TOOL_OPTIONS");
    }

    @ParameterizedTest
    @EnumSource
    void aServiceIsGivenAllThatComposeGivesIt(Service service) {
        List<String> needed = ComposeFile.read().container(service.module()).environment().entrySet().stream()
                .filter(variable -> variable.getValue() != null)
                .map(Map.Entry::getKey)
                .toList();

        assertThat(example.container(service).getEnv())
                .extracting(EnvVar::getName)
                .containsAll(needed);
    }

    @ParameterizedTest
    @EnumSource
    void secretsAreOnlyReferredTo(Service service) {
        assertThat(example.container(service).getEnv())
                .filteredOn(variable ->
                        variable.getName().matches(".*_(CREDENTIAL|USERNAME|PASSWORD|KEYS?|SECRET|REDIS_URL)"))
                .isNotEmpty()
                .allMatch(variable ->
                        variable.getValue() == null && variable.getValueFrom().getSecretKeyRef() != null);
    }

    @Test
    void onlyPostServiceHasTheStoresKeysAndOnlyIfItIsToHaveThem() {
        Manifests keyless = Manifests.parse(Chart.example("storage.keysFromSecret=false"));

        assertThat(imageSettings(example, Service.POST_SERVICE)).contains("ACCESS_KEY", "SECRET_KEY");
        assertThat(imageSettings(example, Service.FOLLOW_SERVICE)).containsExactly("PUBLIC_URL");
        assertThat(imageSettings(keyless, Service.POST_SERVICE))
                .contains("BUCKET")
                .doesNotContain("ACCESS_KEY", "SECRET_KEY");
        assertThat(imageSettings(least, Service.POST_SERVICE)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "FANOUT_WORKER")
    void everyPublicServiceHasTheOriginsAndTheRateLimits(Service service) {
        assertThat(Manifests.parse(Chart.example("rateLimits.enabled=false"))
                        .container(service)
                        .getEnv())
                .contains(
                        new EnvVar("TIDELINE_CORS_ORIGINS", "https://app.example.com,https://admin.example.com", null),
                        new EnvVar("FEED_RATE_LIMITS_READS", "1200", null),
                        new EnvVar("FEED_RATE_LIMITS_ENABLED", "false", null));
    }

    @Test
    void theImagesHaveTheChartsJvmOptionsForUseWithoutIt() throws IOException {
        assertThat(least.container(Service.FEED_SERVICE).getEnv())
                .filteredOn(variable -> variable.getName().equals("JAVA_TOOL_OPTIONS"))
                .singleElement()
                .extracting(variable -> "ENV JAVA_TOOL_OPTIONS=\"" + variable.getValue() + "\"")
                .isIn(Files.readAllLines(ComposeFile.CHECKOUT.resolve("deploy/compose/Dockerfile")));
    }

    @Test
    void oneServiceCanBeUpgradedBeforeTheOthers() {
        Manifests halfway = Manifests.parse(Chart.example("image.tag=old", "services.fanout-worker.imageTag=new"));

        assertThat(halfway.container(Service.FANOUT_WORKER).getImage()).endsWith("/fanout-worker:new");
        assertThat(halfway.container(Service.FEED_SERVICE).getImage()).endsWith("/feed-service:old");
    }

    @Test
    void aServicesOwnSettingsWinAndNumbersKeepTheirDigits() {
        String sampling = "MANAGEMENT_TRACING_SAMPLING_PROBABILITY";

        assertThat(example.container(Service.FEED_SERVICE).getEnv()).contains(new EnvVar(sampling, "0", null));
        assertThat(example.container(Service.FOLLOW_SERVICE).getEnv())
                .contains(new EnvVar(sampling, "0.01", null), new EnvVar("FEED_PULL_THRESHOLD", "1000000", null));
    }

    @ParameterizedTest
    @EnumSource
    void aPodIsProbedScrapedAndUnderOneBudget(Service service) {
        Container container = example.container(service);
        PodMonitor monitor = example.only(PodMonitor.class);

        assertThat(Stream.of(container.getStartupProbe(), container.getLivenessProbe(), container.getReadinessProbe())
                        .map(Probe::getHttpGet)
                        .map(get -> portNamed(get.getPort().getStrVal(), container) + get.getPath()))
                .containsExactly(MAIN_PORT + "/livez", MAIN_PORT + "/livez", MAIN_PORT + "/readyz");
        assertThat(selectedBy(monitor.getSpec().getSelector().getMatchLabels())).contains(service);
        assertThat(portNamed(monitor.getSpec().getPodMetricsEndpoints().get(0).getPort(), container))
                .isEqualTo(MANAGEMENT_PORT);
        assertThat(example.all(PodDisruptionBudget.class))
                .map(budget -> selectedBy(budget.getSpec().getSelector().getMatchLabels()))
                .containsOnlyOnce(List.of(service));
    }

    private static Map<String, String> routesOf(Manifests manifests) {
        Ingress ingress = manifests.only(Ingress.class);
        List<HTTPIngressPath> paths = ingress.getSpec().getRules().stream()
                .flatMap(rule -> rule.getHttp().getPaths().stream())
                .toList();

        assertThat(ingress.getSpec().getDefaultBackend()).isNull();
        assertThat(paths).extracting(HTTPIngressPath::getPathType).containsOnly("Prefix");
        return paths.stream()
                .collect(toMap(
                        HTTPIngressPath::getPath,
                        path -> reachedBy(path.getBackend().getService())));
    }

    private static Map<String, String> onMainPort(Map<String, String> serviceByPrefix) {
        return serviceByPrefix.entrySet().stream()
                .collect(toMap(Map.Entry::getKey, route -> route.getValue() + ":" + MAIN_PORT));
    }

    private static List<Service> servicesWith(String variable, Manifests manifests) {
        return Stream.of(Service.values())
                .filter(service -> manifests.container(service).getEnv().stream()
                        .anyMatch(set -> set.getName().equals(variable)))
                .toList();
    }

    private static List<String> imageSettings(Manifests manifests, Service service) {
        String prefix = "TIDELINE_IMAGES_";
        return manifests.container(service).getEnv().stream()
                .map(EnvVar::getName)
                .filter(name -> name.startsWith(prefix))
                .map(name -> name.substring(prefix.length()))
                .toList();
    }

    private static String withRequired(Stream<String> values) {
        return Chart.with(values.map(value -> value + "=given").toArray(String[]::new));
    }

    /** Follows a backend through its Service to the containers and ports behind it. */
    private static String reachedBy(IngressServiceBackend backend) {
        var spec = example.all(io.fabric8.kubernetes.api.model.Service.class).stream()
                .filter(service -> service.getMetadata().getName().equals(backend.getName()))
                .findFirst()
                .orElseThrow()
                .getSpec();
        List<Service> selected = selectedBy(spec.getSelector());
        assertThat(selected).hasSize(1);
        assertThat(spec.getPorts())
                .singleElement()
                .matches(port -> port.getName().equals(backend.getPort().getName()));
        Container container = example.container(selected.get(0));
        return container.getName() + ":"
                + portNamed(spec.getPorts().get(0).getTargetPort().getStrVal(), container);
    }

    private static List<Service> selectedBy(Map<String, String> selector) {
        return Stream.of(Service.values())
                .filter(service -> example.deployment(service)
                        .getSpec()
                        .getTemplate()
                        .getMetadata()
                        .getLabels()
                        .entrySet()
                        .containsAll(selector.entrySet()))
                .toList();
    }

    private static int portNamed(String name, Container container) {
        return container.getPorts().stream()
                .filter(port -> port.getName().equals(name))
                .mapToInt(ContainerPort::getContainerPort)
                .findFirst()
                .orElseThrow();
    }
}
