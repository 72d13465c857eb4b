package dev.tideline.common.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.timeline.Timeline;
import dev.tideline.testservers.RedisCluster;
import dev.tideline.testservers.SlotMove;
import io.lettuce.core.cluster.SlotHash;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test leaves a slot of its own half moved. The nodes are known by a host name, which their redirects lack. */
class ReshardingIT {
    private static final PostId FIRST = new PostId(10);
    private static final PostId SECOND = new PostId(20);

    private static RedisCluster cluster;
    private static Replica replica;

    @BeforeAll
    static void formCluster(@TempDir Path folder) {
        cluster = RedisCluster.withoutReplicas(folder);
        cluster.announceHostNames();
        replica = new Replica(cluster, Duration.ofSeconds(10));
    }

    @AfterAll
    static void stop() {
        replica.close();
        cluster.close();
    }

    @Test
    void valuesAreCachedAndInvalidatedOnBothSidesAndAfterwards() {
        List<String> keys = List.of("{values}stays", "{values}moves", "{values}is-new");
        replica.cache.getAll(keys.subList(0, 2));
        SlotMove move = beginMove(keys.get(0));
        move.carry(keys.get(1));

        assertThat(replica.loadsFor(keys)).hasSameElementsAs(keys.subList(1, 3));
        assertThat(replica.loadsFor(keys)).isEmpty();

        replica.change(keys, "half way");
        assertThat(replica.cache.getAll(keys).values()).containsOnly("half way");

        move.finish();
        assertThat(replica.loadsFor(keys)).isEmpty();
        replica.change(keys, "there");
        assertThat(replica.cache.getAll(keys).values()).containsOnly("there");
    }

    @Test
    void feedsAreFilledPushedToAndReadOnBothSidesAndAfterwards() {
        List<Timeline> feeds = feedsInTheSlotOf("feed:1", 4);
        Timeline stays = feeds.get(0);
        Timeline moves = feeds.get(1);
        Timeline isRefilled = feeds.get(2);
        Timeline isNew = feeds.get(3);
        List.of(stays, moves, isRefilled).forEach(replica::fill);
        SlotMove move = beginMove("feed:1");
        move.carry(Keys.feed(moves.owner()));

        assertThat(replica.timelines.push(List.of(FIRST), feeds)).isEqualTo(3);
        assertThat(replica.readable(feeds)).containsExactlyInAnyOrder(stays, isRefilled);
        assertThat(List.of(moves, isRefilled, isNew)).allMatch(feed -> replica.fill(feed, FIRST));
        replica.timelines.renew(feeds);
        assertThat(replica.timelines.push(List.of(SECOND), feeds)).isEqualTo(4);
        assertThat(feeds).allSatisfy(feed -> assertThat(replica.idsIn(feed)).containsExactly(SECOND, FIRST));

        move.finish();
        assertThat(replica.readable(feeds)).containsExactlyInAnyOrder(moves, isRefilled, isNew);
    }

    @Test
    void theNearCacheStaysInUseWhileTheSlotOfItsBarrierIsOpen() {
        String probe = Keys.probe(0);
        String key = IntStream.iterate(0, i -> i + 1)
                .mapToObj(i -> "near:" + i)
                .filter(near -> RedisCluster.shardOf(near) == RedisCluster.shardOf(probe))
                .findFirst()
                .orElseThrow();
        beginMove(probe);

        await().until(() -> replica.cache.get(key).isPresent()
                && replica.redis.view().current(key).isPresent());

        replica.change(List.of(key), "new");
        assertThat(replica.cache.get(key)).contains("new");
    }

    @Test
    void nothingComesBetweenAskingAndItsCommand() {
        int target = nextShardFor("{busy}");
        String atHome = IntStream.iterate(0, i -> i + 1)
                .mapToObj(i -> "home:" + i)
                .filter(key -> RedisCluster.shardOf(key) == target)
                .findFirst()
                .orElseThrow();
        beginMove("{busy}");
        cluster.primaries().get(target).configResetstat();

        IntStream.range(0, 40)
                .parallel()
                .forEach(round -> replica.redis
                        .session()
                        .pipeline(IntStream.range(0, 100)
                                .mapToObj(i -> Command.get(i % 2 == 0 ? "{busy}" + i : atHome))
                                .toList()));

        assertThat(cluster.primaries().get(target).info("commandstats")).contains("cmdstat_asking:calls=2000,");
    }

    @Test
    void aMoveThatIsCalledOffIsNoticedOnceAndOneThatIsFinishedIsNot() {
        SlotMoves moves = new SlotMoves();
        SlotMove finished = beginMove("{finished}");
        SlotMove undone = beginMove("{undone}");
        assertThat(moves.hasOneBeenCalledOff(replica.redis.session())).isFalse();

        finished.finish();
        assertThat(moves.hasOneBeenCalledOff(replica.redis.session())).isFalse();

        undone.callOff();
        assertThat(moves.hasOneBeenCalledOff(replica.redis.session())).isTrue();
        assertThat(moves.hasOneBeenCalledOff(replica.redis.session())).isFalse();
    }

    private static SlotMove beginMove(String key) {
        return cluster.beginMove(key, nextShardFor(key));
    }

    private static int nextShardFor(String key) {
        return (RedisCluster.shardOf(key) + 1) % 3;
    }

    private static List<Timeline> feedsInTheSlotOf(String key, int count) {
        return LongStream.iterate(1, id -> id + 1)
                .mapToObj(UserId::new)
                .filter(reader -> SlotHash.getSlot(Keys.feed(reader)) == SlotHash.getSlot(key))
                .limit(count)
                .map(Timeline::feedOf)
                .toList();
    }
}
