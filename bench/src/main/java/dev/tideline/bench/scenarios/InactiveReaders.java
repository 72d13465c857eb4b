package dev.tideline.bench.scenarios;

import dev.tideline.bench.cpu.Cost;
import dev.tideline.bench.report.Figure;
import dev.tideline.bench.stack.BenchStack;
import dev.tideline.local.stack.Service;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Delivery when four followers in five have no feed, and the share of it that a cache of active followers could save.
 * With no feeds at all, posts to many and to few differ only by listing followers and skipping them. That gives the
 * cost of one such follower. It is charged to every follower, the active too.
 */
final class InactiveReaders {
    private static final double INACTIVE = 0.8;
    private static final List<String> FAN_OUT = List.of(
            Service.FANOUT_WORKER.module(), Service.FOLLOW_SERVICE.module(), BenchStack.POSTGRES, BenchStack.REDIS);

    private InactiveReaders() {}

    static void run(Stage stage) {
        SplittableRandom random = new SplittableRandom(0);
        int[] active = stage.cast.active();
        int[] staying = Arrays.stream(active)
                .filter(user -> random.nextDouble() >= INACTIVE)
                .toArray();
        stage.feeds()
                .drop(Arrays.stream(active)
                        .filter(user -> Arrays.binarySearch(staying, user) < 0)
                        .toArray());
        stage.feeds().fill(staying);
        Writes writes = new Writes(stage, stage.cast.posters());
        Cost sparse = stage.measure(writes.as("post, 80% inactive"));
        stage.results.add(
                Figure.perCpuSecond("80% inactive: deliveries per CPU-second", writes.insertsAPost(), sparse));

        stage.feeds().drop(staying);
        Writes many = new Writes(stage, stage.cast.posters());
        AudienceGap gap =
                AudienceGap.after(stage.measureAt(sparse.rate(), many.as("post to many, all inactive")), stage);
        double aFollower = gap.microsOf(FAN_OUT) / gap.followers();
        stage.results.add(Figure.of("80% inactive: CPU to list and skip a follower, µs", aFollower));
        // What Postgres spends on a post to few is nearly all publishing, which is no part of fan-out.
        double fanOut = sparse.microsOf(FAN_OUT) - gap.toFew().microsOf(List.of(BenchStack.POSTGRES));
        double followers = aFollower * writes.followersAPost();
        stage.results.add(Figure.of("80% inactive: share of that in fan-out CPU", followers / fanOut));
        stage.results.add(Figure.of(
                "80% inactive: the same with the call that asks for them",
                (followers + gap.toFew().microsOf(List.of(Service.FOLLOW_SERVICE.module()))) / fanOut));
    }
}
