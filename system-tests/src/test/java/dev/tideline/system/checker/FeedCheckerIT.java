package dev.tideline.system.checker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.system.client.User;
import dev.tideline.system.fixture.SystemTest;
import dev.tideline.system.fixture.Tags;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Order(SystemTest.LAST)
@Tag(Tags.SMOKE)
class FeedCheckerIT extends SystemTest {
    @Test
    void aCapAndAThresholdChangedBetweenRunsLoseNothingAndAShortHistoryEqualsTheModel() throws IOException {
        User star = tideline.signUp();
        reader.follow(author, star).page();
        followersOf(star, THRESHOLD);
        List<Long> before = User.newestFirst(star.post(12), author.post(12));
        tideline.awaitDelivered(before.get(0));
        reader.scroll();

        tideline.stack().restartServices(FeedChecker.TINY);
        tideline.awaitWell();

        List<Long> after = User.newestFirst(star.post(2), author.post(2));
        tideline.awaitDelivered(after.get(0));
        assertThat(reader.scroll("limit=5")).isEqualTo(User.newestFirst(after, before));
        assertThat(tideline.cachedIds(reader)).isLessThanOrEqualTo(8);

        try (SecondReplica replica = new SecondReplica(tideline)) {
            new FeedChecker(tideline, () -> List.of(tideline.redis()), 1, replica.requests()).check(1_000);
            assertThat(replica.nearCacheHits()).isPositive();
        }
    }
}
