package dev.tideline.bench.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GeneratedGraphTest {
    private static final Graph GRAPH = GeneratedGraph.of(20_000, 1);
    private static final Cast CAST = new Cast(GRAPH);

    @Test
    void everybodyFollows20To300Others() {
        assertThat(GRAPH.users()).allMatch(user -> {
            int[] followees = GRAPH.followeesOf(user);
            return followees.length >= 20
                    && followees.length <= 300
                    && Arrays.binarySearch(followees, user) < 0
                    && IntStream.range(1, followees.length).allMatch(i -> followees[i - 1] < followees[i]);
        });
    }

    @Test
    void followersMirrorFollowees() {
        assertThat(GRAPH.users()
                        .mapToLong(user -> GRAPH.followersOf(user).length)
                        .sum())
                .isEqualTo(GRAPH.follows());
        assertThat(GRAPH.followersOf(7))
                .containsExactly(GRAPH.users()
                        .filter(user -> Arrays.binarySearch(GRAPH.followeesOf(user), 7) >= 0)
                        .toArray());
    }

    @Test
    void followersAreSkewedAndTheMostFollowedArePulled() {
        int[] counts = GRAPH.users()
                .map(user -> GRAPH.followersOf(user).length)
                .sorted()
                .toArray();

        assertThat(CAST.threshold()).isGreaterThan(10 * counts[counts.length / 2]);
        assertThat(CAST.pulled()).hasSize(10);
        assertThat(GRAPH.meanFollowers(CAST.pulled())).isGreaterThan(2.0 * CAST.threshold());
    }

    @Test
    void heavyReadersFollowExactly300() {
        assertThat(Arrays.stream(CAST.heavyReaders()))
                .hasSize(1_000)
                .allMatch(user -> GRAPH.followeesOf(user).length == 300);
    }

    @Test
    void postersMakeTheDesignsInsertsAmongTheActiveFifth() {
        int[] active = CAST.active();

        assertThat(active).hasSize(4_000);
        assertThat(CAST.posters()).hasSize(200);
        assertThat(GRAPH.meanFollowers(CAST.posters())).isBetween(300.0, 310.0);
        assertThat(Arrays.stream(CAST.posters()).flatMap(author -> Arrays.stream(GRAPH.followersOf(author))))
                .allMatch(follower -> Arrays.binarySearch(active, follower) >= 0);
    }

    @Test
    void theSeedDecidesTheData() {
        assertThat(fingerprint(1)).isEqualTo(fingerprint(1)).isNotEqualTo(fingerprint(2));
    }

    private static String fingerprint(long seed) {
        return Dataset.of("small", GeneratedGraph.of(2_000, seed), seed).fingerprint();
    }
}
