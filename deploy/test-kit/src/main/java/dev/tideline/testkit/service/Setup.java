package dev.tideline.testkit.service;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.posts.PostsApi;
import dev.tideline.common.posts.RepostsApi;
import dev.tideline.common.transfer.ExternalIdsApi;
import dev.tideline.common.transfer.SubjectsApi;
import dev.tideline.servers.process.Ports;
import dev.tideline.system.fixture.Database;
import dev.tideline.testkit.requests.WebClients;
import dev.tideline.testservers.TestServers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.apiguardian.api.API;
import org.awaitility.Awaitility;
import org.springframework.boot.SpringApplication;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** What a service is to be started with. Its settings are named as the environment variables of the manual. */
@API(status = INTERNAL)
public final class Setup {
    static {
        Awaitility.setDefaultTimeout(Duration.ofMinutes(1));
        Awaitility.setDefaultPollInterval(Duration.ofMillis(20));
        Awaitility.setDefaultPollDelay(Duration.ZERO);
        Awaitility.doNotCatchUncaughtExceptionsByDefault();
        try {
            Files.deleteIfExists(RunningService.LOG);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private final SpringApplication application;
    private final Map<String, Object> variables = new HashMap<>();
    private final String redisUrl;

    /** Kafka takes longest to start, so it does that beside the other servers. */
    private final CompletableFuture<String> kafka = CompletableFuture.supplyAsync(TestServers::kafkaBootstrapServers);

    /** @param redisUrl of a server that no other service uses */
    public Setup(Class<?> application, String redisUrl) {
        this.application = new SpringApplication(application);
        this.redisUrl = redisUrl;
        with("FEED_PRIMING", "0s");
        with("FEED_RATE_LIMITS_READS", 1_000_000);
        with("FEED_RATE_LIMITS_WRITES", 1_000_000);
        with("TIDELINE_CORS_ORIGINS", WebClients.LISTED_ORIGIN);
        with("TIDELINE_REDIS_URL", redisUrl);
        with("TIDELINE_REDIS_SETTLE", "0s");
    }

    public Setup with(String variable, Object value) {
        variables.put(variable, value.toString());
        return this;
    }

    /** Gives the service a new, empty database, which it migrates as it starts. */
    public Database addDatabase() {
        TestServers.Database database = TestServers.newDatabase();
        with("SPRING_DATASOURCE_URL", database.url());
        with("SPRING_DATASOURCE_USERNAME", database.username());
        with("SPRING_DATASOURCE_PASSWORD", database.password());
        return new Database(new OneDatabase(database), "this service");
    }

    public Setup beside(PeopleApi people) {
        return beside(PeopleApi.class, people, "TIDELINE_INTERNAL_FOLLOW_SERVICE_URL");
    }

    public Setup beside(PostsApi posts) {
        return beside(PostsApi.class, posts, "TIDELINE_INTERNAL_POST_SERVICE_URL");
    }

    public Setup beside(RepostsApi reposts) {
        return beside(RepostsApi.class, reposts, "TIDELINE_INTERNAL_POST_SERVICE_URL");
    }

    public Setup beside(SubjectsApi subjects) {
        return beside(SubjectsApi.class, subjects, "TIDELINE_INTERNAL_FOLLOW_SERVICE_URL");
    }

    public Setup beside(ExternalIdsApi externalIds) {
        return beside(ExternalIdsApi.class, externalIds, "TIDELINE_INTERNAL_POST_SERVICE_URL");
    }

    /** Returns once the service answers and uses Redis. It runs until the JVM ends. */
    public RunningService start() {
        RunningService.Access access = new RunningService.Access(
                Ports.free(),
                Ports.free(),
                new Issuer(),
                UUID.randomUUID().toString(),
                UUID.randomUUID().toString(),
                UUID.randomUUID().toString());
        with("SERVER_ADDRESS", "127.0.0.1");
        with("SERVER_PORT", access.port());
        with("MANAGEMENT_SERVER_ADDRESS", "127.0.0.1");
        with("MANAGEMENT_SERVER_PORT", access.managementPort());
        with("TIDELINE_AUTH_ISSUER", Issuer.NAME);
        with("TIDELINE_AUTH_JWKS_URL", access.issuer().keysUrl());
        with("TIDELINE_INTERNAL_CREDENTIAL", access.internalCredential());
        with("TIDELINE_OPERATOR_CREDENTIAL", access.operatorCredential());
        with("TIDELINE_SERVER_KEYS", access.serverKey());
        with("SPRING_KAFKA_BOOTSTRAP_SERVERS", kafka.join());
        with("LOGGING_FILE_NAME", RunningService.LOG);
        with("LOGGING_THRESHOLD_CONSOLE", "OFF");
        application.setEnvironment(environment());
        return new RunningService(application.run(), access, redisUrl, kafka.join());
    }

    /** The service still makes its HTTP client, so that gets an address, though nothing calls it. */
    private <T> Setup beside(Class<T> api, T neighbour, String urlVariable) {
        application.addInitializers((GenericApplicationContext context) -> context.registerBean(
                "inMemory" + api.getSimpleName(), api, () -> neighbour, bean -> bean.setPrimary(true)));
        return with(urlVariable, "http://127.0.0.1:" + Ports.free());
    }

    /** The variables take the place of the developer's own. */
    private StandardEnvironment environment() {
        String name = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
        StandardEnvironment environment = new StandardEnvironment();
        environment.getPropertySources().replace(name, new SystemEnvironmentPropertySource(name, variables));
        return environment;
    }

    private record OneDatabase(TestServers.Database database) implements Database.Server {
        @Override
        public String jdbcUrl(String service) {
            return database.url();
        }

        @Override
        public String jdbcUser() {
            return database.username();
        }

        @Override
        public String jdbcPassword() {
            return database.password();
        }
    }
}
