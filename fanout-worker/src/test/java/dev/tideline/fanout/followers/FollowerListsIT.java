package dev.tideline.fanout.followers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.fanout.testing.WorkerTest;
import dev.tideline.system.client.User;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An audience of two is served in one piece here, and one of three in two chunks. */
class FollowerListsIT extends WorkerTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aLaterPostListsNobodyAndStillReachesAFollowerWhoHasComeBack(int active) {
        List<User> followers = followersOf(author, active);
        people.follow(reader, author);
        long first = publish(author);
        awaitIdle();
        double listings = listings();

        fill(reader);
        assertThat(feedOf(reader)).containsExactly(first);
        long second = publish(author);

        assertThat(listings()).isEqualTo(listings);
        assertThat(feedOf(reader)).containsExactly(second, first);
        assertThat(followers).allMatch(follower -> feedOf(follower).size() == 2);
    }

    @Test
    void aNewFollowerGetsThePostsThoughTheInvalidationOfTheListIsLost() {
        followersOf(author, 1);
        long first = publish(author);
        String list = "followers:" + author.id() + ":all";
        byte[] withoutHer = service.redis().dump(list);

        fill(people.follow(reader, author));
        service.redis().restore(list, 60_000, withoutHer);
        double listings = listings();
        long second = publish(author);

        assertThat(listings()).isEqualTo(listings);
        assertThat(feedOf(reader)).containsExactly(second, first);
    }

    @Test
    void aListIsNotUsedOnceItsJoinersAreLost() {
        people.follow(reader, author);
        long first = publish(author);
        fill(reader);

        assertThat(service.redis().del("joined:" + author.id())).isOne();
        long second = publish(author);

        assertThat(feedOf(reader)).containsExactly(second, first);
    }

    private static double listings() {
        return service.count("tideline.cache.loads", "cache", "followers");
    }
}
