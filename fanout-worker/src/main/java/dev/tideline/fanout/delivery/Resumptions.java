package dev.tideline.fanout.delivery;

import dev.tideline.common.events.Envelope;
import dev.tideline.common.events.Event;
import dev.tideline.common.events.EventSender;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.common.timeline.Timelines;
import dev.tideline.common.tracing.Traces;
import java.util.List;
import org.springframework.stereotype.Component;

/** Makes a pulled author a pushed one again. */
@Component
public class Resumptions {
    private static final int CHUNKS_DROPPED_AT_ONCE = 20;

    private final PeopleApi people;
    private final EventSender kafka;
    private final Timelines timelines;
    private final Traces traces;
    private final DeliverySettings settings;

    Resumptions(PeopleApi people, EventSender kafka, Timelines timelines, Traces traces, DeliverySettings settings) {
        this.people = people;
        this.kafka = kafka;
        this.timelines = timelines;
        this.traces = traces;
        this.settings = settings;
    }

    /** His followers' feeds lack the posts that were skipped. Once they are dropped, nobody needs the pull any more. */
    public void resumePushing(Event.PushResumed resumed) {
        UserId author = resumed.authorId();
        List<PeopleApi.Chunk> left = people.chunks(author, settings.chunkSize()).stream()
                .filter(chunk -> chunk.until() > resumed.from())
                .toList();
        left.stream().limit(CHUNKS_DROPPED_AT_ONCE).forEach(chunk -> dropFeeds(author, chunk));
        if (left.size() > CHUNKS_DROPPED_AT_ONCE) {
            Event rest = new Event.PushResumed(
                    author, resumed.attempt(), left.get(CHUNKS_DROPPED_AT_ONCE).from());
            kafka.send(List.of(Envelope.of(rest, traces.current())));
        } else {
            people.finishResuming(author, resumed.attempt());
        }
    }

    private void dropFeeds(UserId author, PeopleApi.Chunk chunk) {
        timelines.drop(UserId.listOf(people.followers(author, chunk.from(), chunk.until())).stream()
                .map(Timeline::feedOf)
                .toList());
    }
}
