package dev.tideline.feeds.merge;

import dev.tideline.common.redis.Redis;
import dev.tideline.common.timeline.Presence;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.common.timeline.TimelineSettings;
import dev.tideline.common.timeline.Timelines;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Extends the life of the timelines that are being read, and notes that their readers are online. It does so in the
 * background, in batches.
 */
@Component
class Renewals {

    /** A renewal takes a timeline out of every near cache, so it waits until a fiftieth of the life has passed. */
    private static final int RENEWALS_A_LIFE = 50;

    /** A feed's header also tells the workers who is online, to the minute. */
    private static final Duration LONGEST_FOR_A_FEED = Duration.ofMinutes(1);

    private final Set<Timeline> due = ConcurrentHashMap.newKeySet();
    private final Timelines timelines;
    private final Presence presence;
    private final Duration authorInterval;
    private final Duration feedInterval;

    Renewals(Timelines timelines, Presence presence, TimelineSettings settings) {
        this.timelines = timelines;
        this.presence = presence;
        this.authorInterval = settings.inactiveAfter().dividedBy(RENEWALS_A_LIFE);
        this.feedInterval = Collections.min(List.of(authorInterval, LONGEST_FOR_A_FEED));
    }

    void addIfDue(Timeline timeline, Instant renewedAt, Instant now) {
        if (!now.isBefore(renewedAt.plus(timeline.isFeed() ? feedInterval : authorInterval))) {
            add(timeline);
        }
    }

    void add(Timeline timeline) {
        due.add(timeline);
    }

    @Scheduled(fixedDelay = 500)
    void send() {
        List<Timeline> batch = List.copyOf(due);
        batch.forEach(due::remove);
        Redis.bestEffort(() -> presence.note(
                batch.stream().filter(Timeline::isFeed).map(Timeline::owner).toList()));
        Redis.bestEffort(() -> timelines.renew(batch));
    }
}
