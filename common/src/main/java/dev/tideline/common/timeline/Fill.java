package dev.tideline.common.timeline;

import dev.tideline.common.posts.Slice;
import dev.tideline.common.redis.Command;
import dev.tideline.common.redis.Heartbeat;
import dev.tideline.common.redis.Script;
import dev.tideline.common.redis.Session;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One timeline while it is being built from Postgres. Pushes already land in its key, but readers treat the key as
 * missing. A {@link Heartbeat} keeps that key until the fill is finished or abandoned.
 */
public final class Fill {

    private static final Script FINISH = Timelines.script("finish-fill");
    private static final Script ABANDON = Timelines.script("abandon-fill");
    private static final Script EXTEND = Timelines.script("extend-fill");

    /**
     * How a fill was started.
     *
     * @param mark that of the server which has the key
     * @param expiryMillis when the finished timeline is to expire
     */
    @SuppressWarnings("ArrayRecordComponent") // Only Redis compares the header.
    record Start(Timeline timeline, int mark, byte[] header, long expiryMillis, Instant readAt) {}

    private final Session session;
    private final Start start;
    private final int cap;
    private final Heartbeat heartbeat;

    Fill(Session session, Start start, TimelineSettings settings) {
        this.session = session;
        this.start = start;
        this.cap = settings.cap();
        Command<Boolean> extension = call(
                EXTEND,
                List.of(start.header(), Script.number(settings.fillTimeout().toMillis())));
        this.heartbeat = Heartbeat.start(session, List.of(extension), settings.fillTimeout());
    }

    Timeline timeline() {
        return start.timeline();
    }

    Instant readAt() {
        return start.readAt();
    }

    /** Adds what Postgres said after the start, and makes the timeline readable. False if the key was lost. */
    public boolean finish(Slice newest, long stamp) {
        return session.call(finishing(newest, stamp));
    }

    /** Finishes them in one round, and returns those that were stored. */
    static Set<Fill> finishAll(Map<Fill, Reading> found) {
        List<Fill> fills = new ArrayList<>();
        List<Command<Boolean>> commands = new ArrayList<>();
        found.forEach((fill, reading) -> {
            fills.add(fill);
            commands.add(fill.finishing(reading.slice(), reading.summary().stamp()));
        });
        return sendAll(fills, commands);
    }

    /** @deprecated the product abandons many fills at once */
    @Deprecated
    @SuppressWarnings("InlineMeSuggester") // Its replacement is not public.
    public void abandon() {
        abandonAll(List.of(this));
    }

    /** Lets the next fills start at once, instead of after these ones' time-out. One that is finished stays as it is. */
    static void abandonAll(Collection<Fill> fills) {
        sendAll(List.copyOf(fills), fills.stream().map(Fill::abandoning).toList());
    }

    /** Sends each fill's command, and returns the fills whose commands took effect. */
    private static Set<Fill> sendAll(List<Fill> fills, List<Command<Boolean>> commands) {
        Set<Fill> done = new HashSet<>();
        if (!fills.isEmpty()) {
            Iterator<Optional<Boolean>> replies =
                    fills.get(0).session.attempt(commands).iterator();
            for (Fill fill : fills) {
                if (replies.next().orElse(false)) {
                    done.add(fill);
                }
            }
        }
        return done;
    }

    private Command<Boolean> finishing(Slice newest, long stamp) {
        heartbeat.stop();
        List<byte[]> arguments = new ArrayList<>(List.of(
                start.header(),
                Members.readyHeader(start.mark(), stamp, start.readAt()),
                Script.number(start.expiryMillis()),
                Script.number(cap),
                Members.of(newest.floor())));
        newest.ids().forEach(id -> arguments.add(Members.of(id)));
        return call(FINISH, arguments);
    }

    private Command<Boolean> abandoning() {
        heartbeat.stop();
        return call(ABANDON, List.of(start.header()));
    }

    private Command<Boolean> call(Script script, List<byte[]> arguments) {
        return script.callForYesOrNo(timeline().key(), arguments);
    }
}
