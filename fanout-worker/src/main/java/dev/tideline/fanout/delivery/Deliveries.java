package dev.tideline.fanout.delivery;

import dev.tideline.common.events.Event;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.lookups.Invalidations;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.common.timeline.Timelines;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import org.springframework.stereotype.Component;

/** Pushes a post into its readers' feeds. A push can be repeated, so a delivery that fails halfway starts again. */
@Component
public class Deliveries {
    private static final int FOLLOWERS_A_PAGE = 2_000;

    /** Redis serves nobody else during a script call; this many feeds take it a few milliseconds. */
    private static final int FEEDS_A_CALL = 250;

    private final PeopleApi people;
    private final Timelines timelines;
    private final Lookups lookups;
    private final Invalidations invalidations;
    private final Counter delivered;

    Deliveries(
            PeopleApi people, Timelines timelines, Lookups lookups, Invalidations invalidations, MeterRegistry meters) {
        this.people = people;
        this.timelines = timelines;
        this.lookups = lookups;
        this.invalidations = invalidations;
        this.delivered = meters.counter("tideline.fanout.deliveries");
    }

    public void deliver(Event.PostPublished post) {
        if (!exists(post.postId())) {
            return;
        }
        timelines.push(post.postId(), List.of(Timeline.postsBy(post.authorId())));
        Long from = 0L;
        while (from != null) {
            PeopleApi.Audience audience = people.audience(post.authorId(), from, FOLLOWERS_A_PAGE);
            if (audience.pulled()) {
                makeKnownAsPulled(post.authorId());
            }
            push(post.postId(), audience.followers());
            from = audience.next();
        }
    }

    /** Leaves the post in the cache. An "absent" found there may be from before the post, so it is checked. */
    private boolean exists(PostId post) {
        return lookups.posts().get(post).or(() -> lookups.posts().renew(post)).isPresent();
    }

    /** A skipped post counts as delivered only when readers know to pull it. */
    private void makeKnownAsPulled(UserId author) {
        if (!lookups.pulledAuthors().contains(author)) {
            invalidations.apply(new Event.PulledAuthorsChanged(author));
        }
    }

    private void push(PostId post, List<UserId> followers) {
        List<Timeline> feeds = followers.stream().map(Timeline::feedOf).toList();
        for (int start = 0; start < feeds.size(); start += FEEDS_A_CALL) {
            delivered.increment((double)
                    timelines.push(post, feeds.subList(start, Math.min(start + FEEDS_A_CALL, feeds.size()))));
        }
    }
}
