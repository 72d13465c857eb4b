package dev.tideline.system.load;

import dev.tideline.system.client.User;
import dev.tideline.system.fixture.Tideline;
import io.lettuce.core.ScriptOutputType;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.LongStream;

/** Many followers, written straight into Postgres, whose feeds are copies of a real reader's full one. */
record Crowd(Tideline tideline, long firstId, int size) {
    /** One in this many is online. */
    static final int ONLINE_EVERY = 10;

    private static final int BATCH = 1_000;

    /** A header ends with the minute of the last read. */
    private static final String COPY = """
            for i, key in ipairs(KEYS) do
                redis.call('COPY', ARGV[1], key, 'REPLACE')
                local header = redis.call('ZRANGE', key, 0, 0)[1]
                local minute = math.floor(redis.call('TIME')[1] / 60) - ARGV[2]
                redis.call('ZREM', key, header)
                redis.call('ZADD', key, 0, header:sub(1, -5) .. struct.pack('>I4', minute))
            end
            return #KEYS
            """;

    private static final String COUNT_COMPLETE = """
            local wanted = table.concat(redis.call('ZRANGE', ARGV[1], 1, ARGV[2]))
            local complete = 0
            for _, key in ipairs(KEYS) do
                if table.concat(redis.call('ZRANGE', key, 1, ARGV[2])) == wanted then
                    complete = complete + 1
                end
            end
            return complete
            """;

    /** Foreign keys are not checked, so the followers need not be users. */
    void follow(User author) {
        tideline.people()
                .run(
                        "set session_replication_role = replica; insert into follows (user_id, target_id) select %d + n, %d from generate_series(1, %d) as n"
                                .formatted(firstId, author.id(), size));
        tideline.people().run("update users set followers = followers + ? where id = ?", size, author.id());
    }

    void copyFeedOf(User reader) {
        eachBatch(false, COPY, "feed:" + reader.id(), "60");
        goOnline(reader);
    }

    /** Leaves the marks that a read by each of the online ones would. */
    void goOnline(User reader) {
        eachBatch(true, COPY, "feed:" + reader.id(), "0");
        String bitmap =
                "online:" + System.currentTimeMillis() / Duration.ofMinutes(5).toMillis();
        for (long n = ONLINE_EVERY; n <= size; n += ONLINE_EVERY) {
            tideline.redis().setbit(bitmap, ((firstId + n) * 0x9E3779B97F4A7C15L) >>> 41, 1);
        }
    }

    /** How many feeds begin with the same IDs as this reader's. */
    long feedsLike(User reader, int newest, boolean onlineOnly) {
        return eachBatch(onlineOnly, COUNT_COMPLETE, "feed:" + reader.id(), Integer.toString(newest));
    }

    private long eachBatch(boolean onlineOnly, String script, String... arguments) {
        String[] keys = LongStream.rangeClosed(1, size)
                .filter(n -> !onlineOnly || n % ONLINE_EVERY == 0)
                .mapToObj(n -> "feed:" + (firstId + n))
                .toArray(String[]::new);
        long total = 0;
        for (int from = 0; from < keys.length; from += BATCH) {
            total += tideline.redis()
                    .<Long>eval(
                            script,
                            ScriptOutputType.INTEGER,
                            Arrays.copyOfRange(keys, from, Math.min(from + BATCH, keys.length)),
                            arguments);
        }
        return total;
    }
}
