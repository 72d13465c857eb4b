package dev.tideline.local.stack;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.local.gateway.Gateway;
import dev.tideline.local.tokens.TokenIssuer;
import dev.tideline.servers.kafka.Kafka;
import dev.tideline.servers.postgres.Postgres;
import dev.tideline.servers.process.StartException;
import dev.tideline.servers.programs.ProgramCache;
import dev.tideline.servers.programs.SearchPath;
import dev.tideline.servers.redis.Redis;
import dev.tideline.servers.redis.RedisProgram;
import dev.tideline.servers.storage.Storage;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apiguardian.api.API;

/** The addresses and secrets by which the parts of one stack reach one another. */
public record Wiring(
        PortBlock ports,
        Postgres postgres,
        String postgresPassword,
        Kafka kafka,
        Redis redis,
        Storage storage,
        String credential,
        String operatorCredential,
        @API(status = INTERNAL) String serverKey) {
    public static final String OPERATOR_CREDENTIAL = "TIDELINE_OPERATOR_CREDENTIAL";

    private static final String SERVER_KEYS = "TIDELINE_SERVER_KEYS";

    @API(status = INTERNAL)
    public Wiring {}

    /** Without a server key. */
    public Wiring(
            PortBlock ports,
            Postgres postgres,
            String postgresPassword,
            Kafka kafka,
            Redis redis,
            Storage storage,
            String credential,
            String operatorCredential) {
        this(ports, postgres, postgresPassword, kafka, redis, storage, credential, operatorCredential, "");
    }

    /** May have to fetch Redis, and tells {@code progress} if so. */
    static Wiring of(Plan plan, DataFolder data, Consumer<String> progress) {
        PortBlock ports = plan.ports();
        ProgramCache cache = ProgramCache.ofUser();
        int timelineCap = timelineCap(plan);
        Path redisProgram = RedisProgram.find(SearchPath.ofEnvironment(), cache, progress);
        String password = data.secret("postgres-password");
        return new Wiring(
                ports,
                new Postgres(data.folderOf("postgres"), ports.postgres(), password, cache),
                password,
                new Kafka(data.folderOf("kafka"), ports.kafka(), ports.kafkaController(), plan.jvmOptions(), cache),
                new Redis(redisProgram, data.folderOf("redis"), ports.redis(), timelineCap),
                new Storage(
                        data.folderOf("storage"),
                        ports.storage(),
                        data.secret("storage-secret-key"),
                        plan.jvmOptions(),
                        cache),
                data.secret("service-credential"),
                data.secret("operator-credential"),
                data.secret("server-key"));
    }

    /** The gateway's address. */
    public URI url() {
        return PortBlock.url(ports.first());
    }

    Map<String, String> environmentOf(Service service) {
        Map<String, String> variables = new HashMap<>();
        variables.put("SPRING_KAFKA_BOOTSTRAP_SERVERS", kafka.bootstrapServers());
        variables.put("TIDELINE_REDIS_URL", redis.url());
        variables.put("TIDELINE_INTERNAL_CREDENTIAL", credential);
        variables.put(OPERATOR_CREDENTIAL, operatorCredential);
        variables.put(SERVER_KEYS, serverKeys());
        variables.put(
                "TIDELINE_INTERNAL_POST_SERVICE_URL",
                ports.urlOf(Service.POST_SERVICE).toString());
        variables.put(
                "TIDELINE_INTERNAL_FOLLOW_SERVICE_URL",
                ports.urlOf(Service.FOLLOW_SERVICE).toString());
        variables.put("TIDELINE_AUTH_ISSUER", TokenIssuer.ISSUER);
        variables.put("TIDELINE_AUTH_AUDIENCE", TokenIssuer.AUDIENCE);
        variables.put("TIDELINE_AUTH_JWKS_URL", url() + Gateway.KEYS_PATH);
        variables.put("TIDELINE_IMAGES_PUBLIC_URL", storage.bucketUrl().toString());
        if (service == Service.POST_SERVICE) {
            variables.putAll(accessToStorage());
        }
        service.database().ifPresent(database -> {
            variables.put("SPRING_DATASOURCE_URL", postgres.jdbcUrl(database));
            variables.put("SPRING_DATASOURCE_USERNAME", Postgres.USER);
            variables.put("SPRING_DATASOURCE_PASSWORD", postgresPassword);
        });
        return variables;
    }

    /** The stack's own key works beside any that its user has set. */
    private String serverKeys() {
        String given = System.getenv().getOrDefault(SERVER_KEYS, "");
        return given.isBlank() ? serverKey : serverKey + "," + given;
    }

    private Map<String, String> accessToStorage() {
        return Map.of(
                "TIDELINE_IMAGES_BUCKET",
                Storage.BUCKET,
                "TIDELINE_IMAGES_ENDPOINT",
                storage.endpoint().toString(),
                "TIDELINE_IMAGES_UPLOAD_ENDPOINT",
                storage.endpoint().toString(),
                "TIDELINE_IMAGES_REGION",
                "us-east-1",
                "TIDELINE_IMAGES_ACCESS_KEY",
                Storage.ACCESS_KEY,
                "TIDELINE_IMAGES_SECRET_KEY",
                storage.secretKey(),
                "TIDELINE_IMAGES_PUBLIC_ACL",
                "true");
    }

    private static int timelineCap(Plan plan) {
        String cap = plan.settings().getOrDefault("FEED_CAP", "").strip();
        try {
            return cap.isEmpty() ? Redis.DEFAULT_TIMELINE_CAP : Integer.parseInt(cap);
        } catch (NumberFormatException e) {
            throw new StartException("FEED_CAP must be a whole number, not '%s'.".formatted(cap), e);
        }
    }

    @Override
    public String toString() {
        return "Wiring[" + url() + "]";
    }
}
