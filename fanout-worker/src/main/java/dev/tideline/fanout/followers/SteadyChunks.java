package dev.tideline.fanout.followers;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.PeopleApi.Chunk;
import dev.tideline.common.redis.Command;
import dev.tideline.common.redis.Keys;
import dev.tideline.common.redis.Redis;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/**
 * Cuts an audience at the same places as last time, since the active followers are remembered by chunk, and a fresh cut
 * moves with every unfollow. Any cut is right that begins early enough and whose last chunk has no end: new followers
 * come last.
 */
@Component
public class SteadyChunks {
    private static final byte FORMAT = 1;

    private final Redis redis;
    private final FollowerListSettings settings;

    SteadyChunks(Redis redis, FollowerListSettings settings) {
        this.redis = redis;
        this.settings = settings;
    }

    /** The earlier cut, unless the audience needs more chunks or fewer by now. */
    public List<Chunk> inPlaceOf(UserId author, List<Chunk> fresh) {
        if (!settings.areOn()) {
            return fresh;
        }
        String key = Keys.chunkStarts(author);
        return read(redis.session().call(Command.get(key)), fresh).orElseGet(() -> {
            byte[] starts = write(fresh);
            Redis.bestEffort(() -> redis.session().call(Command.set(key, starts, settings.lifetime())));
            return chunksFrom(starts);
        });
    }

    static byte[] write(List<Chunk> cut) {
        ByteBuffer starts = ByteBuffer.allocate(1 + cut.size() * Long.BYTES).put(FORMAT);
        cut.forEach(chunk -> starts.putLong(chunk.from()));
        return starts.array();
    }

    /** Empty unless it has as many chunks as the fresh cut, and each follower in one of them. */
    static Optional<List<Chunk>> read(byte[] stored, List<Chunk> fresh) {
        if (fresh.isEmpty() || stored.length != 1 + fresh.size() * Long.BYTES || stored[0] != FORMAT) {
            return Optional.empty();
        }
        return Optional.of(chunksFrom(stored))
                .filter(cut -> cut.get(0).from() <= fresh.get(0).from())
                .filter(cut -> cut.stream().allMatch(chunk -> 0 <= chunk.from() && chunk.from() < chunk.until()));
    }

    private static List<Chunk> chunksFrom(byte[] stored) {
        ByteBuffer starts = ByteBuffer.wrap(stored).position(1);
        List<Chunk> chunks = new ArrayList<>();
        while (starts.hasRemaining()) {
            long from = starts.getLong();
            chunks.add(new Chunk(from, starts.hasRemaining() ? starts.getLong(starts.position()) : Long.MAX_VALUE));
        }
        return chunks;
    }
}
