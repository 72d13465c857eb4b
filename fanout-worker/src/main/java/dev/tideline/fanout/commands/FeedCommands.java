package dev.tideline.fanout.commands;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.internal.EarlierRelease;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.problems.Problem;
import dev.tideline.common.requests.Fields;
import dev.tideline.common.timeline.Fills;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.common.timeline.Timelines;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.stereotype.Component;

/** An operator's commands to compare a reader's cached feed with Postgres, and to rebuild it. */
@Component
@Endpoint(id = "feeds")
class FeedCommands {
    private static final Logger log = LoggerFactory.getLogger(FeedCommands.class);

    private final FeedAudit audit;
    private final Timelines timelines;
    private final Fills fills;
    private final PeopleApi people;
    private final Clock clock;

    FeedCommands(FeedAudit audit, Timelines timelines, Fills fills, PeopleApi people, Clock clock) {
        this.audit = audit;
        this.timelines = timelines;
        this.fills = fills;
        this.people = people;
        this.clock = clock;
    }

    @ReadOperation
    FeedAudit.Report compare(@Selector String id) {
        return audit.of(existing(id));
    }

    /** Also drops the timelines of her own posts, which her next read fills. */
    @WriteOperation
    FeedAudit.Report rebuild(@Selector String id) {
        UserId reader = existing(id);
        timelines.drop(List.of(Timeline.feedOf(reader), Timeline.postsBy(reader), Timeline.heldBackOf(reader)));
        fills.fill(Timeline.feedOf(reader), clock.instant(), Fills.Reason.OPERATOR);
        log.info("An operator rebuilt the feed of {}", reader);
        return audit.of(reader);
    }

    private UserId existing(String id) {
        UserId user = Fields.userId("id", id);
        if (EarlierRelease.orElse(() -> people.authors(Set.of(user)), () -> people.profiles(Set.of(user)))
                .isEmpty()) {
            throw Problem.noSuchUser();
        }
        return user;
    }
}
