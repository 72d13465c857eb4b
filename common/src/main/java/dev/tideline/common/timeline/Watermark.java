package dev.tideline.common.timeline;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.redis.Command;
import dev.tideline.common.redis.Keys;
import dev.tideline.common.redis.Redis;
import java.time.Duration;
import java.util.Optional;

/**
 * The ID up to which every post is delivered, held-back ones apart. What was once true of it stays true, whatever Redis
 * loses, because a timeline that is lost is filled from Postgres. So it needs no mark, and an old one is merely low.
 */
public final class Watermark {
    private static final Duration LIFE = Duration.ofDays(1);

    private final Redis redis;

    public Watermark(Redis redis) {
        this.redis = redis;
    }

    public void publish(PostId delivered) {
        redis.session().call(Command.set(Keys.watermark(), Members.of(delivered), LIFE));
    }

    public PostId read() {
        return decode(redis.session().call(Command.get(Keys.watermark()))).orElse(PostId.OLDEST);
    }

    static Optional<PostId> decode(byte[] stored) {
        return stored.length == Long.BYTES
                ? Optional.of(Members.id(stored)).filter(id -> id.isAbove(PostId.OLDEST))
                : Optional.empty();
    }
}
