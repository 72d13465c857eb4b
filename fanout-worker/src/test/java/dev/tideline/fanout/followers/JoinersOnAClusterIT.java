package dev.tideline.fanout.followers;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.common.ids.UserId;
import dev.tideline.common.people.PeopleApi;
import dev.tideline.common.posts.PostsApi;
import dev.tideline.common.redis.Keys;
import dev.tideline.common.redis.Redis;
import dev.tideline.common.redis.RedisSettings;
import dev.tideline.common.timeline.Fills;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.common.timeline.TimelineSettings;
import dev.tideline.common.timeline.Timelines;
import dev.tideline.fanout.testing.WorkerTest;
import dev.tideline.system.client.User;
import dev.tideline.testservers.RedisCluster;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JoinersOnAClusterIT extends WorkerTest {
    private static final int AWAY = 2;

    private final Clock clock = Clock.systemUTC();
    private final SimpleMeterRegistry meters = new SimpleMeterRegistry();
    private final TimelineSettings settings = service.bean(TimelineSettings.class);

    @Test
    void aFeedIsFilledWhileAFolloweesJoinersAreAwayAndGetsHisPostsWhenTheyAreBack(@TempDir Path folder) {
        User followee = signUpWithKeyOn(AWAY, Keys::joiners);
        UserId follower = idOf(people.follow(signUpWithKeyOn(0, Keys::feed), followee));
        try (RedisCluster cluster = RedisCluster.withoutReplicas(folder);
                Redis redis = new Redis(
                        new RedisSettings(List.of(cluster.url()), Duration.ofSeconds(1), Duration.ZERO, null),
                        meters)) {
            Timelines timelines = new Timelines(redis, settings, clock);
            var lists = new FollowerLists(redis, timelines, new FollowerListSettings(Duration.ofDays(1)), meters);
            var fills =
                    new Fills(timelines, service.bean(PeopleApi.class), service.bean(PostsApi.class), settings, meters);
            await().until(() -> redis.session().isWhole());
            listOf(followee, lists).narrowAndRemember(List.of(follower));
            assertThat(listOf(followee, lists).active()).contains(List.of());
            int marks = redis.session().markOfAll();

            cluster.processOf(AWAY).freeze();
            await().until(() -> !redis.session().isWhole());
            fills.fill(Timeline.feedOf(follower), clock.instant(), Fills.Reason.READ);
            assertThat(timelines.inspect(Timeline.feedOf(follower))).isPresent();

            cluster.processOf(AWAY).thaw();
            await().until(() -> redis.session().isWhole());
            assertThat(redis.session().markOfAll()).isEqualTo(marks);
            FollowerLists.Lookup afterwards = listOf(followee, lists);
            assertThat(afterwards.active()).as("the list that lacks her").isEmpty();
            assertThat(afterwards.narrowAndRemember(List.of(follower))).containsExactly(follower);
        }
    }

    private static User signUpWithKeyOn(int shard, Function<UserId, String> key) {
        return Stream.generate(WorkerTest::signUp)
                .filter(user -> RedisCluster.shardOf(key.apply(idOf(user))) == shard)
                .findFirst()
                .orElseThrow();
    }

    private static FollowerLists.Lookup listOf(User author, FollowerLists lists) {
        return requireNonNull(lists.lookUpEach(List.of(idOf(author))).get(idOf(author)));
    }
}
