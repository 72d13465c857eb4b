package dev.tideline.feeds.merge;

import static java.util.Objects.requireNonNull;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.Snowflakes;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.redis.RedisUnavailableException;
import dev.tideline.common.timeline.Watermark;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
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
    private static final Duration OLDEST_USABLE = Duration.ofSeconds(1);

    /** @param asOf when the load began */
    private record Copy(PostId watermark, Set<UserId> pulled, Instant asOf) {}

    private final Watermark watermark;
    private final Lookups lookups;
    private final Clock clock;
    private final Instant started;
    private final AtomicReference<Copy> copy = new AtomicReference<>(new Copy(PostId.OLDEST, Set.of(), Instant.EPOCH));

    DeliveryState(Watermark watermark, Lookups lookups, Clock clock, MeterRegistry meters) {
        this.watermark = watermark;
        this.lookups = lookups;
        this.clock = clock;
        this.started = clock.instant();
        Gauge.builder("tideline.delivery.lag", this::lagInSeconds)
                .description("The age of the watermark")
                .baseUnit("seconds")
                .register(meters);
    }

    public PostId watermark() {
        return current().watermark();
    }

    List<UserId> pulledAuthorsReadBy(Viewer viewer) {
        if (Duration.between(current().asOf(), clock.instant()).abs().compareTo(OLDEST_USABLE) > 0) {
            load();
        }
        return viewer.followees().stream()
                .filter(current().pulled()::contains)
                .filter(viewer::reads)
                .toList();
    }

    @Scheduled(fixedDelay = 250)
    void keepFresh() {
        try {
            load();
        } catch (RedisUnavailableException | Problem e) {
            log.debug("The watermark and the pulled authors are not refreshed: {}", e.getMessage());
        }
    }

    /** A load that another has overtaken is dropped: its set may be older than a watermark already handed out. */
    private void load() {
        Copy before = current();
        Instant start = clock.instant();
        PostId delivered = Collections.max(List.of(watermark.read(), before.watermark()));
        copy.compareAndSet(before, new Copy(delivered, lookups.pulledAuthors(), start));
    }

    private Copy current() {
        return requireNonNull(copy.get());
    }

    private double lagInSeconds() {
        Instant complete = watermark().equals(PostId.OLDEST) ? started : Snowflakes.timeOf(watermark());
        return Duration.between(complete, clock.instant()).toMillis() / 1000.0;
    }
}
