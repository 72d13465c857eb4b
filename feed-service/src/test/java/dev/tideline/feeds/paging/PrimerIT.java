package dev.tideline.feeds.paging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.redis.Redis;
import dev.tideline.feeds.testing.FeedServiceTest;
import java.time.Clock;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.boot.DefaultApplicationArguments;

class PrimerIT extends FeedServiceTest {
    @Test
    void itBuildsPagesOfRecentReadersPostsAndMakesNoFeed() {
        long post = post(author);
        people.noteRead(new UserId(author.id()));

        primeFor(Duration.ZERO);
        assertThat(service.redis().exists("by:" + author.id(), "post:" + post)).isZero();

        primeFor(Duration.ofSeconds(2));
        assertThat(service.redis().exists("by:" + author.id(), "post:" + post)).isEqualTo(2);
        assertThat(service.redis().exists("feed:" + author.id(), "feed:0")).isZero();
    }

    private static void primeFor(Duration time) {
        new Primer(
                        people,
                        service.bean(Redis.class),
                        service.bean(AuthorTimeline.class),
                        new PrimingSettings(time),
                        service.bean(Clock.class))
                .run(new DefaultApplicationArguments());
    }
}
