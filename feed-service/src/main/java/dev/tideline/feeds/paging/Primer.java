package dev.tideline.feeds.paging;

import dev.tideline.common.ids.Identity;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.people.Viewer;
import dev.tideline.common.posts.RepostCounts;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.redis.Redis;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.stereotype.Component;

/**
 * Builds pages for nobody before the replica says that it is ready, so that its first readers do not wait while the JVM
 * loads and compiles that code. The pages are of recent readers' own posts, which their feeds need in Redis anyway.
 */
@Component
class Primer implements ApplicationRunner {
    private static final Logger log = LoggerFactory.getLogger(Primer.class);
    private static final int AUTHORS = 20;
    private static final PageRequest FIRST_PAGE = new PageRequest(PostId.NEWEST, PostId.OLDEST, 20);
    private static final Viewer NOBODY =
            new Viewer(new Identity("nobody"), new UserId(0), 0, Set.of(), Set.of(), Set.of(), Set.of(), Set.of());

    private final PeopleApi people;
    private final Redis redis;
    private final AuthorTimeline timelines;
    private final PrimingSettings settings;
    private final Clock clock;

    Primer(PeopleApi people, Redis redis, AuthorTimeline timelines, PrimingSettings settings, Clock clock) {
        this.people = people;
        this.redis = redis;
        this.timelines = timelines;
        this.settings = settings;
        this.clock = clock;
    }

    /** Without Redis each page would be a query, so it stops then. */
    @Override
    public void run(ApplicationArguments arguments) {
        if (settings.priming().isZero()) {
            return;
        }
        Instant now = clock.instant();
        Instant end = now.plus(settings.priming());
        try {
            List<PeopleApi.RecentReader> authors =
                    people.recentReaders(new PeopleApi.RecentReader(NOBODY.id(), now), AUTHORS);
            for (int i = 0;
                    !authors.isEmpty()
                            && redis.session().isWhole()
                            && clock.instant().isBefore(end);
                    i++) {
                buildPageOf(authors.get(i % authors.size()).id());
            }
        } catch (Problem e) {
            log.info("The replica is not primed, so its first pages will be slow: {}", e.getMessage());
        }
    }

    private void buildPageOf(UserId author) {
        timelines
                .pageOf(redis.view(), NOBODY, author, FIRST_PAGE)
                .build(PostId.OLDEST)
                .toJson(RepostCounts.NONE);
    }
}
