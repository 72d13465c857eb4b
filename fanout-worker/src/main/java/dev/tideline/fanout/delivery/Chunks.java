package dev.tideline.fanout.delivery;

import dev.tideline.common.events.Envelope;
import dev.tideline.common.events.Event;
import dev.tideline.common.events.EventSender;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.Snowflakes;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.timeline.Presence;
import dev.tideline.common.tracing.Traces;
import dev.tideline.fanout.followers.FollowerLists;
import dev.tideline.fanout.followers.SteadyChunks;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Serves a large audience in two passes, each on its own lane. The first is for those who are online. The second
 * is for all, and it alone is needed to make the delivery complete.
 */
@Component
public class Chunks {
    /** After this, the pass for everybody no longer gives way, or steady traffic would starve it. */
    private static final Duration HEAD_START = Duration.ofSeconds(15);

    private final Presence presence;
    private final PeopleApi people;
    private final FollowerLists lists;
    private final SteadyChunks steady;
    private final EventSender kafka;
    private final Pushes pushes;

    private final Traces traces;
    private final DeliverySettings settings;
    private final Clock clock;
    private final PriorityGate online = new PriorityGate();

    Chunks(
            PeopleApi people,
            FollowerLists lists,
            SteadyChunks steady,
            EventSender kafka,
            Pushes pushes,
            Presence presence,
            Traces traces,
            DeliverySettings settings,
            Clock clock) {
        this.clock = clock;
        this.people = people;
        this.lists = lists;
        this.steady = steady;
        this.kafka = kafka;
        this.pushes = pushes;

        this.presence = presence;
        this.traces = traces;
        this.settings = settings;
    }

    void cut(UserId author, List<PostId> posts) {
        List<PeopleApi.Chunk> chunks = steady.inPlaceOf(author, people.chunks(author, settings.chunkSize()));
        String trace = traces.current();
        kafka.send(Stream.of(true, false)
                .flatMap(onlineOnly -> chunks.stream()
                        .map(chunk -> new Event.ChunkCut(posts, author, chunk.from(), chunk.until(), onlineOnly)))
                .map(event -> Envelope.of(event, trace))
                .toList());
    }

    public void deliver(Event.ChunkCut chunk) {
        if (chunk.onlineOnly()) {
            online.runUrgent(() -> toOnline(chunk));
        } else {
            toAll(chunk);
        }
    }

    private void toOnline(Event.ChunkCut chunk) {
        List<UserId> followers = lookUp(chunk).active().orElseGet(() -> followersIn(chunk));
        pushes.toOnline(
                chunk.postIds(),
                followers.stream().filter(presence.mayBeOnline()).toList());
    }

    private void toAll(Event.ChunkCut chunk) {
        if (clock.instant().isBefore(Snowflakes.timeOf(chunk.postIds().get(0)).plus(HEAD_START))) {
            online.giveWay();
        }
        FollowerLists.Lookup list = lookUp(chunk);
        pushes.toAll(chunk.postIds(), list.active().orElseGet(() -> list.narrowAndRemember(followersIn(chunk))));
    }

    private FollowerLists.Lookup lookUp(Event.ChunkCut chunk) {
        return lists.lookUp(chunk.authorId(), new PeopleApi.Chunk(chunk.from(), chunk.until()));
    }

    private List<UserId> followersIn(Event.ChunkCut chunk) {
        return UserId.listOf(people.followers(chunk.authorId(), chunk.from(), chunk.until()));
    }
}
