package dev.tideline.fanout.delivery;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.events.Envelope;
import dev.tideline.common.events.Event;
import dev.tideline.common.events.EventSender;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.Snowflakes;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.lists.Lists;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.timeline.Presence;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.common.tracing.Traces;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apiguardian.api.API;
import org.springframework.stereotype.Component;

/**
 * Serves a large audience in two passes, each on its own lane. The first is for those who are online. The second
 * is for all, and it alone is needed to make the delivery complete. Imported posts get only a pass for all, on a third lane.
 */
@Component
public class Chunks {
    /** After this, the pass for everybody no longer gives way, or steady traffic would starve it. */
    private static final Duration HEAD_START = Duration.ofSeconds(15);

    /** Bounds the inserts for one event, and so the time that it takes. */
    private static final int IMPORTED_POSTS_A_CHUNK = 50;

    private final Presence presence;
    private final PeopleApi people;
    private final EventSender kafka;
    private final Pushes pushes;

    private final Traces traces;
    private final DeliverySettings settings;
    private final Clock clock;
    private final PriorityGate online = new PriorityGate();

    Chunks(
            PeopleApi people,
            EventSender kafka,
            Pushes pushes,
            Presence presence,
            Traces traces,
            DeliverySettings settings,
            Clock clock) {
        this.clock = clock;
        this.people = people;
        this.kafka = kafka;
        this.pushes = pushes;

        this.presence = presence;
        this.traces = traces;
        this.settings = settings;
    }

    void cut(UserId author, List<PostId> posts) {
        List<PeopleApi.Chunk> chunks = chunksOf(author);
        send(Stream.of(true, false)
                .flatMap(onlineOnly -> chunks.stream()
                        .map(chunk -> new Event.ChunkCut(posts, author, chunk.from(), chunk.until(), onlineOnly))));
    }

    void cutImported(Map<UserId, List<PostId>> postsByAuthor) {
        List<Event> events = new ArrayList<>();
        postsByAuthor.forEach((author, all) -> {
            for (PeopleApi.Chunk chunk : chunksOf(author)) {
                Lists.partition(all, IMPORTED_POSTS_A_CHUNK)
                        .forEach(posts ->
                                events.add(new Event.ImportChunkCut(posts, author, chunk.from(), chunk.until())));
            }
        });
        send(events.stream());
    }

    public void deliver(Event.ChunkCut cut) {
        PeopleApi.Chunk chunk = new PeopleApi.Chunk(cut.from(), cut.until());
        if (cut.onlineOnly()) {
            online.runUrgent(() -> toOnline(cut.postIds(), cut.authorId(), chunk));
            return;
        }
        if (clock.instant().isBefore(Snowflakes.timeOf(cut.postIds().get(0)).plus(HEAD_START))) {
            online.giveWay();
        }
        pushes.toAll(cut.postIds(), followersIn(cut.authorId(), chunk));
    }

    @API(status = INTERNAL)
    public void deliverImported(Event.ImportChunkCut cut) {
        pushes.toEach(followersIn(cut.authorId(), new PeopleApi.Chunk(cut.from(), cut.until())).stream()
                .collect(Collectors.toMap(Timeline::feedOf, reader -> cut.postIds())));
    }

    private void toOnline(List<PostId> posts, UserId author, PeopleApi.Chunk chunk) {
        List<UserId> followers = followersIn(author, chunk);
        pushes.toOnline(posts, followers.stream().filter(presence.mayBeOnline()).toList());
    }

    private List<UserId> followersIn(UserId author, PeopleApi.Chunk chunk) {
        return UserId.listOf(people.followers(author, chunk.from(), chunk.until()));
    }

    private List<PeopleApi.Chunk> chunksOf(UserId author) {
        return people.chunks(author, settings.chunkSize());
    }

    private void send(Stream<Event> events) {
        String trace = traces.current();
        kafka.send(events.map(event -> Envelope.of(event, trace)).toList());
    }
}
