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
import dev.tideline.common.timeline.Reading;
import dev.tideline.common.timeline.Summary;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.common.timeline.TimelineSettings;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** What a read sets going in the background to make later reads fast. None of it is needed to make them right. */
@Component
class FeedMaintenance {

    private static final Duration BETWEEN_REQUESTS_TO_DEEPEN = Duration.ofMinutes(1);

    private final Renewals renewals;
    private final Background background;
    private final PeopleApi people;
    private final EventSender kafka;
    private final Redis redis;
    private final TimelineSettings settings;
    private final Clock clock;

    FeedMaintenance(
            Renewals renewals,
            Background background,
            PeopleApi people,
            EventSender kafka,
            Redis redis,
            TimelineSettings settings,
            Clock clock) {
        this.renewals = renewals;
        this.background = background;
        this.people = people;
        this.kafka = kafka;
        this.redis = redis;
        this.settings = settings;
        this.clock = clock;
    }

    /** For timelines that were read for {@code count} IDs between two bounds. */
    void afterRead(Map<Timeline, Reading> readings, PostId before, PostId after, int count) {
        Instant now = clock.instant();
        readings.forEach((timeline, reading) -> {
            Summary summary = reading.summary();
            renewals.addIfDue(timeline, summary.readAt(), now);
            if (timeline.kind() != Timeline.Kind.FEED) {
                return;
            }
            if (summary.readAt().isBefore(now.truncatedTo(ChronoUnit.DAYS))) {
                recordRead(timeline.owner());
            }
            boolean isNearFloor = reading.slice().below(before).ids().size() < count;
            if (isNearFloor && summary.floor().isAbove(after) && summary.canDeepen(settings.cap())) {
                askToDeepen(timeline.owner());
            }
        });
    }

    void afterMiss(Timeline timeline) {
        if (timeline.kind() == Timeline.Kind.FEED) {
            renewals.add(timeline);
            recordRead(timeline.owner());
        }
    }

    /** follow-service hears of her first read of a day, so that a warm-up knows her after Redis has forgotten. */
    private void recordRead(UserId reader) {
        background.attempt("note a read by " + reader, () -> people.noteRead(reader));
    }

    /** Asks a worker for the deep fill once, however many pages and replicas see the floor coming. */
    private void askToDeepen(UserId reader) {
        background.attempt("ask to deepen the feed of " + reader, () -> {
            if (redis.session()
                    .call(Command.claim(Keys.deepening(reader), new byte[] {1}, BETWEEN_REQUESTS_TO_DEEPEN))) {
                kafka.send(List.of(Envelope.of(new Event.FloorNeared(reader), null)));
            }
        });
    }
}
