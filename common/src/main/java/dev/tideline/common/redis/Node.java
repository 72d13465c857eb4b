package dev.tideline.common.redis;

import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.codec.RedisCodec;
import io.lettuce.core.codec.StringCodec;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;

/** One server, as the probing thread knows it. A connection that fails a probe is closed, with all that waits on it. */
final class Node implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Node.class);
    private static final RedisCodec<String, byte[]> CODEC = RedisCodec.of(StringCodec.ASCII, ByteArrayCodec.INSTANCE);
    private static final Pattern PRIMARY_ID = Pattern.compile("(?s)role:master.*master_replid:(\\p{XDigit}{8})");

    private final RedisClient client;
    private final RedisURI uri;
    private final long probesToSettle;
    private @Nullable StatefulRedisConnection<String, byte[]> connection;
    private long probesLeft;
    private boolean reportedAway;

    Node(RedisClient client, RedisURI uri, long probesToSettle, boolean settled) {
        this.client = client;
        this.uri = uri;
        this.probesToSettle = probesToSettle;
        this.probesLeft = settled ? 0 : probesToSettle;
    }

    /** Empty unless it answers, is a primary, and takes a delete of this key. */
    Optional<Link> probe(String unusedKey) {
        Optional<Link> link = ask(redis -> {
            Matcher primary = PRIMARY_ID.matcher(redis.info("replication"));
            if (!primary.find()) {
                throw new RedisException("It is a replica");
            }
            checkDeletes(redis, unusedKey);
            return new Link(connect().async(), HexFormat.fromHexDigits(primary.group(1)), probesLeft-- <= 0);
        });
        if (link.isPresent() && reportedAway) {
            log.info("Redis at {} is back", Layout.addressOf(uri));
            reportedAway = false;
        }
        return link;
    }

    /**
     * A server with a full disk or too few replicas still answers reads, but what it says can no longer be corrected.
     */
    private static void checkDeletes(RedisCommands<String, byte[]> redis, String key) {
        try {
            redis.del(key);
        } catch (RedisCommandExecutionException e) {
            if (Layout.redirectIn(e).isEmpty()) {
                throw e;
            }
        }
    }

    <T> Optional<T> ask(Function<RedisCommands<String, byte[]>, T> question) {
        try {
            return Optional.of(question.apply(connect().sync()));
        } catch (RuntimeException e) {
            if (!reportedAway) {
                log.warn(
                        "Redis at {} is out of use until it answers again: {}",
                        Layout.addressOf(uri),
                        NestedExceptionUtils.getMostSpecificCause(e).toString());
            }
            reportedAway = true;
            probesLeft = probesToSettle;
            close();
            return Optional.empty();
        }
    }

    private StatefulRedisConnection<String, byte[]> connect() {
        if (connection == null) {
            connection = client.connect(CODEC, uri);
        }
        return connection;
    }

    @Override
    public void close() {
        if (connection != null) {
            connection.close();
            connection = null;
        }
    }
}
