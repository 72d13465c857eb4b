package dev.tideline.feeds.merge;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.Snowflakes;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.Progress;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.redis.RedisUnavailableException;
import dev.tideline.common.timeline.Watermark;
import dev.tideline.common.visibility.Visibility;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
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
 * waits for them. The watermark is read first, so the set has the author of every post below it that was not pushed.
 */
@Component
public class DeliveryState {
    private static final Logger log = LoggerFactory.getLogger(DeliveryState.class);
    private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);

    /**
     * The state as of one moment.
     *
     * @param progress which posts are in their readers' feeds, or by a pulled author
     * @param pulled the authors whose timelines a page must merge in
     */
    @API(status = INTERNAL)
    public record Snapshot(Progress progress, Set<UserId> pulled) {
        /** The ID up to which her feed has all that it will ever get. Her own held-back posts are there already. */
        public PostId watermarkFor(Viewer viewer) {
            return watermarkFor(viewer, progress);
        }

        /** The same by another progress. */
        @API(status = INTERNAL)
        public static PostId watermarkFor(Viewer viewer, Progress progress) {
            return progress.upToFor(author -> viewer.followees().contains(author) && Visibility.reads(viewer, author));
        }
    }

    private final Supplier<Optional<Progress>> published;
    private final Supplier<Set<UserId>> pulledAuthors;
    private final Clock clock;
    private final Instant started;
    private volatile @Nullable Snapshot latest;
    private @Nullable Progress upcoming;

    @Autowired
    DeliveryState(Watermark watermark, Lookups lookups, Clock clock, MeterRegistry meters) {
        this(watermark::progress, lookups::pulledAuthors, clock, meters);
    }

    DeliveryState(
            Supplier<Optional<Progress>> published,
            Supplier<Set<UserId>> pulledAuthors,
            Clock clock,
            MeterRegistry meters) {
        this.published = published;
        this.pulledAuthors = pulledAuthors;
        this.clock = clock;
        this.started = clock.instant();
        Gauge.builder("tideline.delivery.lag", this::lagInSeconds)
                .description("The age of the watermark")
                .baseUnit("seconds")
                .register(meters);
    }

    /** Every post up to this ID is delivered or held back. */
    public PostId watermark() {
        return progress().upTo();
    }

    /**
     * However old a snapshot is, it will do for a first page, which names its watermark, and for a page below that
     * watermark. Any other page needs the present set: the app has its first page's watermark, which may be a
     * higher one from another process.
     *
     * <p>Call this before reading a timeline. An author leaves the set only after the feeds that lack his posts are
     * dropped, so a set that is newer than the read could leave those posts in neither place.
     */
    @API(status = INTERNAL)
    public Snapshot forPageBelow(PostId before) {
        Snapshot known = latest;
        if (known != null
                && (before.equals(PostId.NEWEST)
                        || !before.justBelow().isAbove(known.progress().upTo()))) {
            return known;
        }
        return new Snapshot(progress(), pulledAuthors.get());
    }

    @Scheduled(fixedDelay = 250)
    void keepFresh() {
        try {
            Progress progress = newestProgress(clock.instant());
            Set<UserId> pulled = new HashSet<>(pulledAuthors.get());
            // The release of a held-back post may be what makes its author pulled, and it lies below the watermark.
            pulled.addAll(progress.heldBack().keySet());
            latest = new Snapshot(progress, pulled);
        } catch (RedisUnavailableException | Problem e) {
            log.debug("The watermark and the pulled authors are not refreshed: {}", e.getMessage());
        }
    }

    /**
     * A value waits until this process's clock has reached its time. Until then a page here could still take a released
     * post for held back, and leave it out below a watermark that counts it as delivered.
     */
    private Progress newestProgress(Instant now) {
        Progress next = upcoming != null
                ? upcoming
                : published.get().filter(read -> isAdvance(read, now)).orElse(progress());
        upcoming = next.asOf().isAfter(now) ? next : null;
        return upcoming == null ? next : progress();
    }

    /** The copy never falls, so a value from the future, damaged or made by a wrong clock, would stay for good. */
    private boolean isAdvance(Progress read, Instant now) {
        Instant future = now.plus(CLOCK_SKEW);
        return !watermark().isAbove(read.upTo())
                && Snowflakes.timeOf(read.upTo()).isBefore(future)
                && read.asOf().isBefore(future);
    }

    @API(status = INTERNAL)
    public Progress progress() {
        Snapshot known = latest;
        return known == null ? Progress.NONE : known.progress();
    }

    private double lagInSeconds() {
        Instant complete = watermark().equals(PostId.OLDEST) ? started : Snowflakes.timeOf(watermark());
        return Duration.between(complete, clock.instant()).toMillis() / 1000.0;
    }
}
