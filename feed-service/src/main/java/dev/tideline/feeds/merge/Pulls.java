package dev.tideline.feeds.merge;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.problems.Problem;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** This process's copy of the set of pulled authors. It is kept fresh in the background, so no page waits for it. */
@Component
class Pulls {
    private static final Logger log = LoggerFactory.getLogger(Pulls.class);
    private static final Duration OLDEST_USABLE = Duration.ofSeconds(1);

    /** @param asOf when the load began */
    private record Copy(Set<UserId> authors, Instant asOf) {}

    private final Lookups lookups;

    private final Clock clock;
    private volatile Copy copy = new Copy(Set.of(), Instant.EPOCH);

    Pulls(Lookups lookups, Clock clock) {
        this.lookups = lookups;

        this.clock = clock;
    }

    List<UserId> readBy(Viewer viewer) {
        Copy current = copy;
        if (Duration.between(current.asOf(), clock.instant()).abs().compareTo(OLDEST_USABLE) > 0) {
            current = load();
        }
        return viewer.followees().stream()
                .filter(current.authors()::contains)
                .filter(viewer::reads)
                .toList();
    }

    @Scheduled(fixedDelay = 400)
    void keepFresh() {
        try {
            load();
        } catch (Problem e) {
            log.debug("The next page will load the pulled authors itself: {}", e.getMessage());
        }
    }

    private Copy load() {

        Instant start = clock.instant();
        Copy loaded = new Copy(lookups.pulledAuthors(), start);
        copy = loaded;
        return loaded;
    }
}
