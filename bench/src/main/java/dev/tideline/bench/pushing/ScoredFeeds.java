package dev.tideline.bench.pushing;

import static redis.clients.jedis.Protocol.Command.EXISTS;
import static redis.clients.jedis.Protocol.Command.ZADD;
import static redis.clients.jedis.Protocol.Command.ZRANGEBYSCORE;
import static redis.clients.jedis.Protocol.Command.ZREMRANGEBYRANK;
import static redis.clients.jedis.Protocol.Command.ZREVRANGE;
import static redis.clients.jedis.Protocol.Command.ZSCORE;

import dev.tideline.bench.data.Users;
import dev.tideline.servers.process.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.Response;

/** One connection to feeds in their usual form: sorted sets with the ID as both score and member. */
public final class ScoredFeeds implements AutoCloseable {
    private static final int TIMEOUT_MILLIS = 20_000;
    /** How deep into a feed a repost counts as a repeat. */
    private static final String REPOST_DEPTH = "80";

    private final Jedis redis;
    private final int cap;

    public ScoredFeeds(int port, int cap) {
        this.redis = new Jedis(Server.HOST, port, TIMEOUT_MILLIS);
        this.cap = cap;
    }

    public void fill(int user, LongStream newestFirst) {
        String[] arguments = Stream.concat(
                        Stream.of(key(user)),
                        newestFirst.limit(cap).mapToObj(Long::toString).flatMap(id -> Stream.of(id, id)))
                .toArray(String[]::new);
        if (arguments.length > 1) {
            redis.sendCommand(ZADD, arguments);
        }
    }

    public long bytesOf(int user) {
        return Objects.requireNonNullElse(redis.memoryUsage(key(user), 0), 0L);
    }

    /**
     * The job-per-follower pattern: six calls for each, one after the other. The job queue and the SQL that each job
     * would need are left out, which flatters it.
     */
    long deliverByJobs(long post, int[] followers) {
        String id = Long.toString(post);
        String beyondCap = Integer.toString(-cap - 1);
        long inserts = 0;
        for (int follower : followers) {
            String feed = key(follower);
            String reposts = feed + ":reposts";
            redis.sendCommand(ZSCORE, reposts, id);
            inserts += (Long) redis.sendCommand(ZADD, feed, id, id);
            redis.sendCommand(ZREMRANGEBYRANK, feed, "0", beyondCap);
            redis.sendCommand(ZREVRANGE, feed, REPOST_DEPTH, REPOST_DEPTH, "WITHSCORES");
            redis.sendCommand(ZRANGEBYSCORE, reposts, "0", id);
            redis.sendCommand(EXISTS, "subscribed:" + feed);
        }
        return inserts;
    }

    /** The plain-pipeline pattern: an insert and a trim for each follower, all in one round trip. */
    public long deliverByPipeline(long post, int[] followers) {
        String id = Long.toString(post);
        String beyondCap = Integer.toString(-cap - 1);
        List<Response<Object>> inserts = new ArrayList<>();
        try (Pipeline pipeline = redis.pipelined()) {
            for (int follower : followers) {
                String feed = key(follower);
                inserts.add(pipeline.sendCommand(ZADD, feed, id, id));
                pipeline.sendCommand(ZREMRANGEBYRANK, feed, "0", beyondCap);
            }
        }
        return inserts.stream().mapToLong(reply -> (Long) reply.get()).sum();
    }

    @Override
    public void close() {
        redis.close();
    }

    private static String key(int user) {
        return "feed:" + Users.id(user);
    }
}
