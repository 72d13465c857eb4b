package dev.tideline.feeds.merge;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.Snowflakes;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.redis.RedisUnavailableException;
import dev.tideline.common.timeline.Watermark;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.function.Supplier;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * This process's copy of the watermark and of the set of pulled authors, kept fresh in the background so that no page
 * waits for them. The watermark is read first: a post that it counts as delivered because it was skipped then has its
 * author in the set.
 */
@Component
public class DeliveryState {
    private static final Logger log = LoggerFactory.getLogger(DeliveryState.class);
    private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);

    /**
     * The state as of one moment.
     *
     * @param watermark every post up to this ID is in its readers' feeds, or by a pulled author
     */
    @API(status = INTERNAL)
    public record Snapshot(PostId watermark, Set<UserId> pulled) {}

    private final Supplier<PostId> watermark;
    private final Supplier<Set<UserId>> pulledAuthors;
    private final Clock clock;
    private final Instant started;
    private volatile @Nullable Snapshot latest;

    @Autowired
    DeliveryState(Watermark watermark, Lookups lookups, Clock clock, MeterRegistry meters) {
        this(watermark::read, lookups::pulledAuthors, clock, meters);
    }

    DeliveryState(Supplier<PostId> watermark, Supplier<Set<UserId>> pulledAuthors, Clock clock, MeterRegistry meters) {
        this.watermark = watermark;
        this.pulledAuthors = pulledAuthors;
        this.clock = clock;
        this.started = clock.instant();
        Gauge.builder("tideline.delivery.lag", this::lagInSeconds)
                .description("The age of the watermark")
                .baseUnit("seconds")
                .register(meters);
    }

    public PostId watermark() {
        Snapshot known = latest;
        return known == null ? PostId.OLDEST : known.watermark();
    }

    /**
     * An author whom a snapshot's set lacks has skipped the push only for posts above its watermark, held-back ones
     * apart. So however old it is, it will do for a first page, which names that watermark, and for a page below it. Any
     * other page needs the present set: the app has its first page's watermark, which may be a higher one from another
     * process.
     *
     * <p>Call this before reading a timeline. An author leaves the set only after the feeds that lack his posts are
     * dropped, so a set that is newer than the read could leave those posts in neither place.
     */
    @API(status = INTERNAL)
    public Snapshot forPageBelow(PostId before) {
        Snapshot known = latest;
        if (known != null
                && (before.equals(PostId.NEWEST) || !before.justBelow().isAbove(known.watermark()))) {
            return known;
        }
        return new Snapshot(watermark(), pulledAuthors.get());
    }

    @Scheduled(fixedDelay = 250)
    void keepFresh() {
        try {
            PostId published = watermark.get();
            PostId delivered = isAdvance(published, clock.instant()) ? published : watermark();
            latest = new Snapshot(delivered, pulledAuthors.get());
        } catch (RedisUnavailableException | Problem e) {
            log.debug("The watermark and the pulled authors are not refreshed: {}", e.getMessage());
        }
    }

    /** The copy never falls, so a value from the future, damaged or made by a wrong clock, would stay for good. */
    private boolean isAdvance(PostId published, Instant now) {
        return published.isAbove(watermark()) && Snowflakes.timeOf(published).isBefore(now.plus(CLOCK_SKEW));
    }

    private double lagInSeconds() {
        Instant complete = watermark().equals(PostId.OLDEST) ? started : Snowflakes.timeOf(watermark());
        return Duration.between(complete, clock.instant()).toMillis() / 1000.0;
    }
}
