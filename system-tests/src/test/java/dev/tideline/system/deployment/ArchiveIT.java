package dev.tideline.system.deployment;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tideline.local.stack.PortBlock;
import dev.tideline.local.stack.Service;
import dev.tideline.local.stack.Wiring;
import dev.tideline.servers.process.Command;
import dev.tideline.servers.process.Ports;
import dev.tideline.servers.programs.SearchPath;
import dev.tideline.system.fixture.Tags;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer.OrderAnnotation;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** Unpacks the archive far from the checkout and uses it as a newcomer would. The steps share a stack, in order. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(OrderAnnotation.class)
@Tag(Tags.EXTENDED)
class ArchiveIT {
    /** The last two make each service tell which variable every setting came from. */
    private static final Map<String, String> VARIABLES = Map.ofEntries(
            entry("FEED_BURST_DELAY", "5m"),
            entry("FEED_BURST_POSTS", "30"),
            entry("FEED_CAP", "400"),
            entry("FEED_FOLLOWER_LISTS_LIFETIME", "12h"),
            entry("FEED_INACTIVE_AFTER", "7d"),
            entry("FEED_NEAR_CACHE_SIZE", "16MB"),
            entry("FEED_PULL_THRESHOLD", "1000"),
            entry("FEED_RANKING_CANDIDATES", "200"),
            entry("FEED_RANKING_LIFETIME", "20m"),
            entry("FEED_REMEMBERED_POSTS", "1000"),
            entry("FEED_REMEMBERED_READERS", "1000"),
            entry("FEED_RATE_LIMITS_ENABLED", "true"),
            entry("FEED_RATE_LIMITS_PERIOD", "30s"),
            entry("FEED_RATE_LIMITS_READS", "6000"),
            entry("FEED_RATE_LIMITS_WRITES", "3000"),
            entry("TIDELINE_AUTH_AUDIENCE_CLAIM", "aud"),
            entry("TIDELINE_AUTH_IDENTITY_ISSUER", "https://former.tideline.invalid"),
            entry("TIDELINE_DATA_FROM_USERS", "false"),
            entry("TIDELINE_EVENTS_ENABLED", "true"),
            entry("TIDELINE_LIMITS_HANDLE", "[a-z0-9_.-]{1,40}"),
            entry("TIDELINE_WEBHOOK_SECRET", "whsec_" + "A".repeat(32)),
            entry("TIDELINE_WEBHOOK_URL", "http://127.0.0.1:" + Ports.free()),
            entry("TIDELINE_CORS_ORIGINS", "http://localhost:5173"),
            entry("TIDELINE_REDIS_TIMEOUT", "2s"),
            entry("MANAGEMENT_ENDPOINTS_WEB_EXPOSURE_INCLUDE", "health,info,configprops,pulled"),
            entry("MANAGEMENT_ENDPOINT_CONFIGPROPS_SHOWVALUES", "always"));

    private static final Path SMOKE_TEST = ComposeFile.CHECKOUT.resolve("deploy/compose/smoke-test");
    private static final String LAST_WORDS_OF_A_START = "/feed?";

    private final ComposeFile compose = ComposeFile.read();
    private final int port = Ports.freeRange(PortBlock.SIZE);
    private Archive archive;
    private Run stack;

    @BeforeAll
    void unpackAndRun(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path temporary) throws IOException {
        archive = Archive.unpackInto(temporary.resolve("a folder with spaces"), VARIABLES);
        stack = archive.run("data", "--port", Integer.toString(port)).awaitOutput(LAST_WORDS_OF_A_START);
    }

    @AfterAll
    void stopWhateverRuns() {
        archive.stopAllRuns();
    }

    @Test
    @Order(1)
    void everyPartIsAProcessWithALogAndAPortOfTheBlock() {
        assertThat(stack.stackFile().url()).hasToString("http://127.0.0.1:" + port);
        assertThat(stack.stackFile().parts())
                .containsOnlyKeys(compose.withoutProfile())
                .allSatisfy((name, part) -> {
                    assertThat(stack.process().children().map(ProcessHandle::pid))
                            .contains(part.pid());
                    assertThat(part.port()).isBetween(port, port + 99).matches(Ports::acceptsConnections);
                    assertThat(stack.data().resolve("logs/" + name + ".log")).isNotEmptyFile();
                });
    }

    @Test
    @Order(2)
    void aServiceThatRunsFromItsUnpackedJarKnowsItsVersion() {
        assertThat(stack.operatorOf(Service.FEED_SERVICE)
                        .get("/actuator/info")
                        .at("/build/version")
                        .asString())
                .isEqualTo(System.getProperty("tideline.version"));
    }

    @Test
    @Order(2)
    void aliceReadsTheDemoCommunity() {
        JsonNode feed = alice().get("/feed");
        String lighthouse =
                alice().get("/users/by-handle/lighthouse").path("id").asString();

        assertThat(feed.at("/posts/0/text").asString()).startsWith("A hermit crab");
        assertThat(feed.at("/posts/0/images")).hasSize(1);
        assertThat(feed.at("/posts/1/original/author/handle").asString()).isEqualTo("bob");
        assertThat(alice().wholeFeed())
                .as("without Carol's repost of Dave, who is private")
                .hasSize(520);
        assertThat(stack.operatorOf(Service.FOLLOW_SERVICE)
                        .get("/actuator/pulled")
                        .path("authors"))
                .extracting(JsonNode::asString)
                .containsExactly(lighthouse);
    }

    @Test
    @Order(3)
    void thePrintedCommandsAndComposesSmokeTestWork() throws IOException {
        assumeTrue(SearchPath.ofEnvironment().find("curl").findAny().isPresent(), "curl is not installed");
        String commands =
                stack.output().lines().filter(line -> line.contains("curl ")).collect(Collectors.joining("\n"));

        assertThat(Command.of("sh", "-ec", commands).run()).containsPattern("\"posts\":\\[.*Hello, Tideline");
        assertThat(Command.of(SMOKE_TEST.toString(), stack.stackFile().url().toString())
                        .run())
                .contains("has reached Alice");
    }

    @Test
    @Order(4)
    void tuningVariablesReachTheServices() {
        assertThat(stack.variablesBoundIn(Service.FEED_SERVICE))
                .contains("FEED_CAP", "TIDELINE_CORS_ORIGINS", "TIDELINE_REDIS_TIMEOUT");
    }

    @ParameterizedTest
    @EnumSource
    @Order(5)
    void whatComposeSetsIsASettingAndWhatItChecksAnswers(Service service) {
        ComposeFile.Container container = compose.container(service.module());
        List<String> set = container.environment().entrySet().stream()
                .filter(variable -> variable.getValue() != null)
                .map(Map.Entry::getKey)
                .toList();

        assertThat(stack.variablesBoundIn(service)).containsAll(set);
        assertThat(Http.to(stack.portOf(service))
                        .statusOf(container.healthcheck().url().getPath()))
                .isEqualTo(200);
    }

    @Test
    @Order(6)
    void whatComposePassesOnIsASettingOfSomeService() {
        List<String> bound = Stream.of(Service.values())
                .flatMap(service -> stack.variablesBoundIn(service).stream())
                .toList();

        for (Service service : Service.values()) {
            assertThat(bound)
                    .containsAll(
                            compose.container(service.module()).environment().keySet());
        }
    }

    /** This gateway has the stack's key but has not noted the demo as loaded, like one that was cut short. */
    @Test
    @Order(7)
    void composesGatewayCommandWorksAndLoadingTheDemoAgainAddsOnlyWhatIsMissing() throws IOException {
        List<String> before = alice().wholeFeed();
        alice().call("PATCH", "/users/me", "{\"avatar_key\": null}");
        Path data = Files.createDirectory(stack.data().resolveSibling("second-gateway"));
        Files.copy(stack.data().resolve("gateway/signing-key.json"), data.resolve("signing-key.json"));
        Http second = Http.to(Ports.free());
        ComposeFile.Container container = compose.container("gateway");
        Command command = archive.gateway()
                .with(container.command().stream()
                        .filter(option -> !option.equals("--data=/data"))
                        .map(option -> option.replace("=0.0.0.0", "=127.0.0.1").replace("=8080", "=" + second.port()))
                        .map(stack::withOwnAddresses)
                        .toList())
                .withEnvironment(Map.of(Wiring.OPERATOR_CREDENTIAL, stack.secret("operator-credential")));

        Run gateway = archive.start(command, data).awaitOutput("Ready on");

        assertThat(gateway.output()).contains("Loaded the demo community").doesNotContain("Nobody is pulled");
        assertThat(second.statusOf(container.healthcheck().url().getPath())).isEqualTo(200);
        assertThat(alice().wholeFeed()).isEqualTo(before);
        assertThat(second.signedInAs("alice")
                        .get("/users/me")
                        .path("avatar_url")
                        .asString())
                .startsWith("http");
    }

    @Test
    @Order(8)
    void aTakenPortIsNamedAlsoThatOfAFurtherWorker() throws IOException {
        int first = Ports.freeRange(PortBlock.SIZE);
        try (ServerSocket taken = new ServerSocket(first + 28, 1, InetAddress.getLoopbackAddress())) {
            Run refused = archive.run("other-data", "--port", Integer.toString(first), "--workers", "2");

            assertThat(refused.awaitExit()).isEqualTo(1);
            assertThat(refused.output()).contains("Port " + taken.getLocalPort(), "fanout-worker-2");
        }
    }

    @Test
    @Order(9)
    void aFolderInUseIsRefusedAndLeftAlone() throws IOException {
        Run refused = archive.run("data", "--port", Integer.toString(Ports.freeRange(PortBlock.SIZE)));

        assertThat(refused.awaitExit()).isEqualTo(1);
        assertThat(refused.output()).contains("Another stack is using " + stack.data());
        assertThat(stack.stackFilePath()).exists();
    }

    @ParameterizedTest
    @CsvSource({"--port, 65500", "--port, http", "--workers, -1", "--without, kafka"})
    @Order(10)
    void aBadOptionIsNamed(String option, String value) throws IOException {
        Run refused = archive.run("other-data", option, value);

        assertThat(refused.awaitExit()).isEqualTo(2);
        assertThat(refused.output().lines().findFirst().orElseThrow()).contains(option, value);
    }

    @ParameterizedTest
    @CsvSource({"gateway", "postgres", "storage"})
    @Order(11)
    void aKilledPartComesBack(String name) {
        long killed = stack.stackFile().part(name).pid();

        ProcessHandle.of(killed).orElseThrow().destroyForcibly();

        await().atMost(Run.PATIENCE).until(() -> stack.stackFile().part(name).pid() != killed);
        await().atMost(Run.PATIENCE).untilAsserted(() -> {
            alice().call("PUT", "/users/me", "{\"handle\": \"alice\"}");
            alice().call("POST", "/posts", "{\"text\": \"Still here\"}");
        });
    }

    @Test
    @Order(12)
    void stoppingLeavesNoProcessAndStartingElsewhereKeepsEverything() throws IOException {
        Http zoe = stack.gateway().signedInAs("zoe");
        zoe.call("PUT", "/users/me", "{\"handle\": \"zoe\"}");
        zoe.call(
                "PUT",
                "/follows/" + zoe.get("/users/by-handle/carol").path("id").asString(),
                "");
        zoe.call("POST", "/posts", "{\"text\": \"Remember me\"}");
        JsonNode profile = zoe.get("/users/me");
        JsonNode posts = zoe.get("/feed").path("posts");
        assertThat(posts).hasSize(5);
        List<ProcessHandle> processes = stack.process().descendants().toList();

        stack.process().destroy();
        stack.awaitExit();

        assertThat(stack.stackFilePath()).doesNotExist();
        awaitEndOf(processes);

        int otherPort = Ports.freeRange(PortBlock.SIZE);
        String chosen = "the-operators-own-credential";
        Command again = archive.script().with("--port", Integer.toString(otherPort), "--workers", "0");
        stack = archive.start(again.withEnvironment(Map.of(Wiring.OPERATOR_CREDENTIAL, chosen)), stack.data())
                .awaitOutput(LAST_WORDS_OF_A_START);

        assertThat(zoe.at(otherPort).get("/users/me")).isEqualTo(profile);
        String store = "//127.0.0.1:\\d+/"; // It has moved too, and the images' URLs with it.
        assertThat(zoe.at(otherPort).get("/feed").path("posts").toString().replaceAll(store, ""))
                .isEqualTo(posts.toString().replaceAll(store, ""));
        assertThat(stack.stackFile().parts()).doesNotContainKey("fanout-worker");
        assertThat(stack.output()).doesNotContain("demo community");
        assertThat(stack.operatorOf(Service.FEED_SERVICE).bearing(chosen).statusOf(Run.SETTINGS))
                .isEqualTo(200);
    }

    @Test
    @Order(13)
    void evenAKilledLauncherLeavesNoProcess() {
        List<ProcessHandle> processes = stack.process().descendants().toList();

        stack.process().destroyForcibly();

        awaitEndOf(processes);
    }

    @Test
    @Order(14)
    void aServiceThatIsLeftOutCanBeRunWithTheVariablesWrittenForIt() throws IOException {
        String otherPort = Integer.toString(Ports.freeRange(PortBlock.SIZE));
        stack = archive.run("data", "--port", otherPort, "--workers", "0", "--without", "feed-service")
                .awaitOutput(LAST_WORDS_OF_A_START);
        assertThat(stack.stackFile().parts()).containsKey("post-service").doesNotContainKey("feed-service");

        archive.start(
                Command.of("sh", "-ac", ". \"$0\"; exec \"$@\"")
                        .with(stack.data().resolve("secrets/feed-service.env").toString())
                        .with(Command.java().words())
                        .with("-XX:TieredStopAtLevel=1", "-jar")
                        .with(ComposeFile.CHECKOUT
                                .resolve("feed-service/target/feed-service.jar")
                                .toAbsolutePath()
                                .toString()),
                stack.data());

        await().atMost(Run.PATIENCE)
                .untilAsserted(
                        () -> assertThat(alice().get("/feed").path("posts")).hasSize(20));
    }

    private Http alice() {
        return stack.gateway().signedInAs("alice");
    }

    /** An orphan that has ended has no command any more, whether or not anything has collected its status. */
    private static void awaitEndOf(List<ProcessHandle> processes) {
        assertThat(processes).isNotEmpty();
        await().atMost(Run.PATIENCE)
                .untilAsserted(() -> assertThat(processes)
                        .noneMatch(process -> process.info().command().isPresent()));
    }
}
