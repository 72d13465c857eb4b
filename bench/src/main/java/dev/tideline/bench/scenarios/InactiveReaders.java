package dev.tideline.bench.scenarios;

import dev.tideline.bench.cpu.Cost;
import dev.tideline.bench.report.Figure;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Delivery when four followers in five have no feed: for an author who has posted recently, and for his first
 * post in a long while.
 */
final class InactiveReaders {
    private static final double INACTIVE = 0.8;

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
        Writes recent = new Writes(stage, stage.cast.posters()).byRecentAuthors();
        Cost cached = stage.measure(recent.as("post, 80% inactive"));
        Cost first = stage.measure(
                new Writes(stage, stage.cast.posters()).asFirstPosts().as("author's first post, 80% inactive"));
        String label = "80% inactive: deliveries per CPU-second";
        stage.results.add(Figure.perCpuSecond(label, recent.insertsAPost(), cached));
        stage.results.add(Figure.perCpuSecond(label + ", author's first post", recent.insertsAPost(), first));
        stage.results.add(Figure.ratio("80% inactive: CPU of a first post, times a later one", first, cached));
    }
}
