package dev.tideline.feeds.merge;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.Snowflakes;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.Slice;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.redis.RedisUnavailableException;
import dev.tideline.common.timeline.Watermark;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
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
    private static final Duration FRESH_FOR = Duration.ofSeconds(1);
    private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);
    private static final Instant NEVER = Instant.EPOCH;

    /**
     * The state as of one moment.
     *
     * @param asOf when the load began
     * @param tops the newest posts of those pulled authors whose timelines pages have read since, for other pages to
     *     share
     */
    record Copy(PostId watermark, Set<UserId> pulled, Instant asOf, Map<UserId, Slice> tops) {
        List<UserId> pulledAuthorsReadBy(Viewer viewer) {
            Set<UserId> fewer = pulled.size() < viewer.followees().size() ? pulled : viewer.followees();
            return fewer.stream()
                    .filter(author -> pulled.contains(author) && viewer.reads(author) && !author.equals(viewer.id()))
                    .toList();
        }

        /** Empty unless a top is here that has that many posts below the place, or all that there are. */
        Optional<Slice> postsBy(UserId author, PostId before, int needed) {
            return Optional.ofNullable(tops.get(author))
                    .map(top -> top.below(before))
                    .filter(slice ->
                            slice.ids().size() >= needed || slice.floor().equals(PostId.OLDEST));
        }

        /** The slice must have been read after this copy was made, so that it has all that the watermark promises. */
        void share(UserId author, PostId before, Slice slice) {
            if (before.equals(PostId.NEWEST)) {
                tops.put(author, slice);
            }
        }
    }

    private final Supplier<PostId> watermark;
    private final Supplier<Set<UserId>> pulledAuthors;
    private final Clock clock;
    private final Instant started;
    private volatile Copy copy = new Copy(PostId.OLDEST, Set.of(), NEVER, new ConcurrentHashMap<>());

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
        return copy.watermark();
    }

    /**
     * An author whom the set lacks has skipped posts only above this copy's watermark, held-back ones apart. So however
     * old it is, it will do for a first page, which names that watermark, and for a page below it. Any other page needs
     * the present set: the app has its first page's watermark, which may be a higher one from another process.
     */
    Copy forPageBelow(PostId before) {
        Copy state = copy;
        boolean isCovered = before.equals(PostId.NEWEST) || !before.justBelow().isAbove(state.watermark());
        if (!isCovered || state.asOf().equals(NEVER)) {
            return new Copy(state.watermark(), pulledAuthors.get(), clock.instant(), new HashMap<>());
        }
        return isFresh(state) ? state : new Copy(state.watermark(), state.pulled(), state.asOf(), new HashMap<>());
    }

    private boolean isFresh(Copy state) {
        return Duration.between(state.asOf(), clock.instant()).abs().compareTo(FRESH_FOR) <= 0;
    }

    @Scheduled(fixedDelay = 250)
    void keepFresh() {
        try {
            Instant start = clock.instant();
            PostId published = watermark.get();
            PostId delivered = isAdvance(published, start) ? published : watermark();
            copy = new Copy(delivered, pulledAuthors.get(), start, new ConcurrentHashMap<>());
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
