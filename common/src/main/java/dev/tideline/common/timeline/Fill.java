package dev.tideline.common.timeline;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.posts.Slice;
import dev.tideline.common.redis.Keys;
import dev.tideline.common.redis.Redis;
import dev.tideline.common.redis.Script;
import dev.tideline.common.redis.Session;
import io.lettuce.core.ScriptOutputType;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A fill under way: pushes land in its key, and readers treat the key as missing. */
public final class Fill {

    private static final Script FINISH = Timelines.script("finish-fill");
    private static final Script ABANDON = Timelines.script("abandon-fill");

    private static final Script JOIN = Script.load("timeline/join.lua");

    /** Joiners are pushed to with every chunk of their author's audience, so they must stay few. */
    private static final int MOST_JOINERS = 250;

    private final Session session;
    private final UserId owner;
    private final List<String> key;
    private final byte[] header;
    private final long expiryMillis;
    private final Instant readAt;
    private final int cap;

    Fill(Session session, Timeline timeline, byte[] header, long expiryMillis, Instant readAt, int cap) {
        this.session = session;
        this.owner = timeline.owner();
        this.key = List.of(timeline.key());
        this.header = header;
        this.expiryMillis = expiryMillis;
        this.readAt = readAt;
        this.cap = cap;
    }

    Instant readAt() {
        return readAt;
    }

    /**
     * Has these authors' posts pushed here also where a worker remembers their followers. Must precede the read of
     * posts.
     */
    void join(Set<UserId> authors) {
        List<byte[]> arguments =
                List.of(ByteBuffer.allocate(Long.BYTES).putLong(owner.value()).array(), Script.number(MOST_JOINERS));
        session.pipelineAnywhere(
                Timelines.calls(session, authors.stream().map(Keys::joiners).toList(), Timelines.WRITES_A_CALL).stream()
                        .map(lists -> JOIN.callForNumbers(lists, arguments))
                        .toList());
    }

    /** Adds what Postgres said after the start, and makes the timeline readable. False if the key was lost. */
    public boolean finish(Slice newest, long stamp) {
        List<byte[]> arguments = new ArrayList<>(List.of(
                header,
                Members.readyHeader(session.mark(key.get(0)), stamp, readAt),
                Script.number(expiryMillis),
                Script.number(cap),
                Members.of(newest.floor())));
        newest.ids().forEach(id -> arguments.add(Members.of(id)));
        return session.<Boolean>call(FINISH.call(ScriptOutputType.BOOLEAN, key, arguments));
    }

    /** Lets the next fill start at once instead of after this one's time-out. */
    public void abandon() {
        Redis.bestEffort(() -> session.<Boolean>call(ABANDON.call(ScriptOutputType.BOOLEAN, key, List.of(header))));
    }
}
