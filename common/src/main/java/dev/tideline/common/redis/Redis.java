package dev.tideline.common.redis;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.codec.ByteArrayCodec;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * Keeps one connection to Redis, and is its circuit breaker.
 *
 * <p>A probe asks the server for its replication ID several times a second. While it gets no answer there is no
 * {@link Session}, and callers are refused at once instead of each waiting for a time-out. Lettuce's own reconnecting
 * is off: a connection must never outlive the server whose ID it was marked with.
 */
public final class Redis implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(Redis.class);
    private static final Duration PROBE_INTERVAL = Duration.ofMillis(200);
    private static final int MOST_COMMANDS_UNDER_WAY = 20_000;
    private static final Pattern PRIMARY_ID = Pattern.compile("(?s)role:master.*master_replid:(\\p{XDigit}{8})");

    private final RedisClient client;
    private final Counter failures;
    private final ScheduledExecutorService prober =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("redis-probe-"));
    private final Future<?> probes;

    private @Nullable StatefulRedisConnection<byte[], byte[]> connection;
    private volatile @Nullable Session session;
    private boolean reportedAway;

    public Redis(RedisSettings settings, MeterRegistry meters) {
        RedisURI uri = RedisURI.create(settings.url());
        uri.setTimeout(settings.timeout());
        client = RedisClient.create(uri);
        client.setOptions(ClientOptions.builder()
                .autoReconnect(false)
                .requestQueueSize(MOST_COMMANDS_UNDER_WAY)
                .timeoutOptions(TimeoutOptions.enabled(settings.timeout()))
                .socketOptions(SocketOptions.builder()
                        .connectTimeout(settings.timeout())
                        .build())
                .build());
        failures = meters.counter("tideline.redis.failures");
        Gauge.builder("tideline.redis.up", () -> session == null ? 0 : 1).register(meters);
        probe();
        long interval = PROBE_INTERVAL.toMillis();
        probes = prober.scheduleWithFixedDelay(this::probe, interval, interval, TimeUnit.MILLISECONDS);
    }

    /** Throws {@link RedisUnavailableException} while the breaker is open. */
    public Session session() {
        Session current = session;
        if (current == null) {
            throw new RedisUnavailableException("it does not answer");
        }
        return current;
    }

    /** For writes that only save time, because an event repeats them. */
    public static void bestEffort(Runnable write) {
        try {
            write.run();
        } catch (RedisUnavailableException e) {
            log.debug("Left a write to its event: {}", e.getMessage());
        }
    }

    private void probe() {
        try {
            if (connection == null) {
                connection = client.connect(ByteArrayCodec.INSTANCE);
            }
            Matcher primary = PRIMARY_ID.matcher(connection.sync().info("replication"));
            if (!primary.find()) {
                throw new RedisException("The server is a replica");
            }
            session = new Session(connection.async(), HexFormat.fromHexDigits(primary.group(1)), failures);
            if (reportedAway) {
                log.info("Redis is back");
            }
            reportedAway = false;
        } catch (RuntimeException e) {
            open(e);
        }
    }

    private void open(RuntimeException reason) {
        session = null;
        if (connection != null) {
            connection.close();
            connection = null;
        }
        if (!reportedAway) {
            log.warn("Redis is out of use until it answers again: {}", reason.toString());
        }
        reportedAway = true;
    }

    @Override
    public void close() {
        probes.cancel(false);
        prober.shutdown();
        try {
            prober.awaitTermination(5, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        session = null;
        client.shutdown();
    }
}
