package dev.tideline.feeds.merge;

import dev.tideline.common.background.Background;
import dev.tideline.common.events.Envelope;
import dev.tideline.common.events.Event;
import dev.tideline.common.events.EventSender;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.redis.Command;
import dev.tideline.common.redis.Keys;
import dev.tideline.common.redis.Redis;
import dev.tideline.common.timeline.Presence;
import dev.tideline.common.timeline.Reading;
import dev.tideline.common.timeline.Summary;
import dev.tideline.common.timeline.TimelineSettings;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** What a read sets going in the background to make later reads fast. None of it is needed to make them right. */
@Component
class Upkeep {
    private static final Duration BETWEEN_REQUESTS = Duration.ofMinutes(1);

    private final Set<UserId> arrivals = ConcurrentHashMap.newKeySet();
    private final Presence presence;
    private final Background background;
    private final PeopleApi people;
    private final EventSender kafka;
    private final Redis redis;
    private final TimelineSettings settings;
    private final Clock clock;

    Upkeep(
            Background background,
            Presence presence,
            PeopleApi people,
            EventSender kafka,
            Redis redis,
            TimelineSettings settings,
            Clock clock) {
        this.background = background;
        this.presence = presence;
        this.people = people;
        this.kafka = kafka;
        this.redis = redis;
        this.settings = settings;
        this.clock = clock;
    }

    /**
     * Counts the reader as online. Also tells follow-service of the day's first read, or of one that found no feed, so
     * that a warm-up knows her after Redis has forgotten.
     */
    void noteRead(UserId reader, Optional<Summary> feed) {
        arrivals.add(reader);
        Instant today = clock.instant().truncatedTo(ChronoUnit.DAYS);
        if (feed.isEmpty() || feed.get().readAt().isBefore(today)) {
            background.attempt("note a read by " + reader, () -> people.noteRead(reader));
        }
    }

    @Scheduled(fixedDelay = 500)
    void notePresence() {
        List<UserId> readers = List.copyOf(arrivals);
        readers.forEach(arrivals::remove);
        Redis.bestEffort(() -> presence.note(readers));
    }

    /** Asks a worker for the deep fill once, however many pages and replicas see the floor coming. */
    void deepenIfNear(UserId reader, Reading feed, PostId after) {
        PostId floor = feed.summary().floor();
        boolean readReachedFloor = !feed.slice().floor().isAbove(floor);
        boolean wantsOlder = floor.isAbove(after);
        if (readReachedFloor && wantsOlder && feed.summary().canDeepen(settings.cap())) {
            background.attempt("ask to deepen the feed of " + reader, () -> {
                if (redis.session().call(Command.claim(Keys.deepening(reader), new byte[] {1}, BETWEEN_REQUESTS))) {
                    kafka.send(List.of(Envelope.of(new Event.FloorNeared(reader), null)));
                }
            });
        }
    }
}
