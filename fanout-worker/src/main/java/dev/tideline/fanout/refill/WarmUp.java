package dev.tideline.fanout.refill;

import dev.tideline.common.lists.Lists;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.redis.Command;
import dev.tideline.common.redis.Keys;
import dev.tideline.common.redis.Redis;
import dev.tideline.common.redis.RedisUnavailableException;
import dev.tideline.common.redis.Session;
import dev.tideline.common.timeline.Fills;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.common.timeline.Timelines;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Rebuilds the feeds of recent readers, latest first, after Redis has lost them. The progress is kept in Redis, so it
 * is lost exactly when the feeds are, and that is what starts a warm-up. Workers take turns of a second, which bounds
 * the load on Postgres however many there are.
 */
@Component
public class WarmUp {
    private static final Logger log = LoggerFactory.getLogger(WarmUp.class);
    private static final Duration TURN = Duration.ofSeconds(1);

    /** Leaves the rest of a turn for the last batch of fills, and for saving the progress before another worker reads it. */
    private static final Duration TIME_FOR_FILLS = Duration.ofMillis(800);

    private static final int FEEDS_A_BATCH = 10;
    private static final Duration PROGRESS_LIFE = Duration.ofDays(1);

    private final Redis redis;
    private final PeopleApi people;
    private final Timelines timelines;
    private final Fills fills;
    private final WarmUpSettings settings;
    private final Clock clock;

    WarmUp(Redis redis, PeopleApi people, Timelines timelines, Fills fills, WarmUpSettings settings, Clock clock) {
        this.redis = redis;
        this.people = people;
        this.timelines = timelines;
        this.fills = fills;
        this.settings = settings;
        this.clock = clock;
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void tryToTakeTurn() {
        try {
            Instant lastFillAt = clock.instant().plus(TIME_FOR_FILLS);
            Session session = redis.session();
            if (settings.rate() > 0
                    && session.isWhole()
                    && session.call(Command.claim(Keys.warmUpTurn(), new byte[] {1}, TURN))) {
                takeTurn(session, lastFillAt);
            }
        } catch (RedisUnavailableException | Problem e) {
            log.debug("The warm-up waits: {}", e.getMessage());
        }
    }

    /** Goes through the recent readers again, and fills the feeds that are missing. */
    public void restart() {
        redis.session().delete(List.of(Keys.warmUp()));
    }

    private void takeTurn(Session session, Instant lastFillAt) {
        byte[] stored = session.call(Command.get(Keys.warmUp()));
        int mark = session.markOfAll();
        WarmUpProgress next = WarmUpProgress.read(mark, stored)
                .map(progress -> advance(progress, lastFillAt))
                .orElseGet(() -> WarmUpProgress.at(mark, clock.instant()));
        session.call(Command.swap(Keys.warmUp(), stored, next.toBytes(), PROGRESS_LIFE));
    }

    private WarmUpProgress advance(WarmUpProgress progress, Instant lastFillAt) {
        Instant oldest = clock.instant().minus(settings.within());
        if (progress.last().readAt().isBefore(oldest)) {
            return progress;
        }

        List<PeopleApi.RecentReader> readers = people.recentReaders(progress.last(), settings.rate());
        for (List<PeopleApi.RecentReader> some : Lists.partition(readers, FEEDS_A_BATCH)) {
            warm(some, oldest);
            if (clock.instant().isAfter(lastFillAt)) {
                return new WarmUpProgress(progress.mark(), some.get(some.size() - 1));
            }
        }
        return readers.size() < settings.rate()
                ? WarmUpProgress.done(progress.mark())
                : new WarmUpProgress(progress.mark(), readers.get(readers.size() - 1));
    }

    private void warm(List<PeopleApi.RecentReader> readers, Instant oldest) {
        Map<Timeline, Instant> missing = new HashMap<>();
        for (PeopleApi.RecentReader reader : readers) {
            Timeline feed = Timeline.feedOf(reader.id());
            if (reader.readAt().isAfter(oldest) && timelines.inspect(feed).isEmpty()) {
                missing.put(feed, reader.readAt());
            }
        }
        fills.fillAll(missing, Fills.Reason.WARM_UP);
    }
}
