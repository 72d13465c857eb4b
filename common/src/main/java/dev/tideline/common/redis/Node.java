package dev.tideline.common.redis;

import io.lettuce.core.LettuceFutures;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisException;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.RedisURI;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;

/**
 * One Redis server, and the probe that checks whether it can be used. A connection that fails a probe is closed, and
 * all commands that wait on it fail.
 */
final class Node implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Node.class);
    private static final Pattern PRIMARY_ID = Pattern.compile("master_replid:(\\p{XDigit}{8})");

    private final RedisClient client;
    private final RedisURI uri;
    private final long probesToSettle;
    private final @Nullable NearCache nearCache;
    private @Nullable Connection connection;
    private long probesLeft;
    private boolean reportedAway;
    private Optional<String> flaw = Optional.empty();

    Node(RedisClient client, RedisURI uri, @Nullable NearCache nearCache, long probesToSettle, boolean settled) {
        this.nearCache = nearCache;
        this.client = client;
        this.uri = uri;
        this.probesToSettle = probesToSettle;
        this.probesLeft = settled ? 0 : probesToSettle;
    }

    /** Empty unless it answers, is a primary, and takes a delete of the unused key. The link is of generation 0. */
    Optional<Link> probe(String unusedKey, Generation generation, String generationKey) {
        Optional<Link> link = ask(redis -> {
            // The first two are sent ahead, so that all three share a round trip.
            List<RedisFuture<String>> infos = connect()
                    .channels()
                    .map(channel -> channel.async().info("replication"))
                    .toList();
            RedisFuture<Long> delete = connect().commands().async().del(unusedKey);
            long stored = Generation.read(redis, generationKey);

            List<Integer> marks =
                    infos.stream().map(info -> markIn(await(info))).distinct().toList();
            if (marks.size() > 1) {
                throw new RedisException("Its address leads to two different servers");
            }
            check(delete);
            generation.exchange(stored, redis, generationKey);
            return new Link(connect(), marks.get(0), probesLeft-- <= 0, new SharedBarrier(connect(), unusedKey));
        });
        if (link.isPresent() && reportedAway) {
            log.info("Redis at {} is back", Layout.addressOf(uri));
            reportedAway = false;
            flaw = Optional.empty();
        }
        return link;
    }

    /** Whether it has failed in a way that waiting will not mend, and has not worked since. */
    boolean isUnfit() {
        return flaw.isPresent();
    }

    private <T> T await(RedisFuture<T> reply) {
        return LettuceFutures.awaitOrCancel(reply, uri.getTimeout().toMillis(), TimeUnit.MILLISECONDS);
    }

    static int markIn(String info) {
        if (info.contains("role:slave")) {
            throw new RedisException("It is a replica");
        }
        Matcher primary = PRIMARY_ID.matcher(info);
        if (!primary.find()) {
            throw new UnfitServerException("INFO replication has no master_replid. Without that, a server that has"
                    + " lost writes cannot be told from one that has not. Use a Redis or Valkey that reports it");
        }
        return HexFormat.fromHexDigits(primary.group(1));
    }

    /**
     * A server with a full disk or too few replicas still answers reads, but what it says can no longer be corrected.
     */
    private void check(RedisFuture<Long> delete) {
        try {
            await(delete);
        } catch (RedisCommandExecutionException e) {
            if (Layout.redirectIn(e).isEmpty()) {
                throw e;
            }
        }
    }

    <T> Optional<T> ask(Function<RedisCommands<String, byte[]>, T> question) {
        try {
            return Optional.of(question.apply(connect().commands().sync()));
        } catch (RuntimeException e) {
            Optional<String> lasting = Refusals.lastingCauseOf(e);
            if (lasting.isPresent() && !lasting.equals(flaw)) {
                flaw = lasting;
                log.error("Redis at {} cannot be used. {}", Layout.addressOf(uri), lasting.get());
            } else if (!reportedAway) {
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

    private Connection connect() {
        if (connection == null) {
            connection = new Connection(() -> client.connect(Connection.CODEC, uri), uri, nearCache);
            // No probe runs a script, so a user who may not would otherwise pass for a fit one.
            connection.commands().sync().eval("return 1", ScriptOutputType.INTEGER);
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
