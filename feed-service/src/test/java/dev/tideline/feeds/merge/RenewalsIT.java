package dev.tideline.feeds.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.posts.Slice;
import dev.tideline.common.timeline.Presence;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.common.timeline.Timelines;
import dev.tideline.feeds.testing.FeedServiceTest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class RenewalsIT extends FeedServiceTest {

    private static final Duration SHORTEST_NEW_LIFE = Duration.ofDays(26);

    private final Timelines timelines = service.bean(Timelines.class);
    private final UserId id = new UserId(reader.id());

    @Test
    void aReadGivesHerTimelinesANewLifeAndCountsHerAsOnline() {
        Instant longAgo = Instant.now().minus(Duration.ofDays(20));
        lastRead(Timeline.feedOf(id), longAgo);
        lastRead(Timeline.postsBy(id), longAgo);

        reader.page();

        await().untilAsserted(() -> {
            assertThat(lifeOf("feed:")).isGreaterThan(SHORTEST_NEW_LIFE);
            assertThat(lifeOf("by:")).isGreaterThan(SHORTEST_NEW_LIFE);
            assertThat(service.bean(Presence.class).mayBeOnline()).accepts(id);
        });
    }

    @Test
    void aFeedIsRenewedEachMinuteAndAnAuthorsTimelineFarLessOften() {
        Instant lately = Instant.now().minus(Duration.ofMinutes(2));
        lastRead(Timeline.feedOf(id), lately);
        lastRead(Timeline.postsBy(id), lately);

        reader.page();

        await().until(() -> renewedAt(Timeline.feedOf(id)).isAfter(lately));
        service.bean(Renewals.class).send();
        assertThat(renewedAt(Timeline.postsBy(id))).isBeforeOrEqualTo(lately);
    }

    private void lastRead(Timeline timeline, Instant time) {
        timelines.startFill(timeline, time).orElseThrow().finish(new Slice(List.of(), PostId.OLDEST), 0);
    }

    private Instant renewedAt(Timeline timeline) {
        return timelines.inspect(timeline).orElseThrow().readAt();
    }

    private Duration lifeOf(String kind) {
        return Duration.ofSeconds(service.redis().ttl(kind + id));
    }
}
