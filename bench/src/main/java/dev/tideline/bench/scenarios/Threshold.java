package dev.tideline.bench.scenarios;

import dev.tideline.bench.cpu.Cost;
import dev.tideline.bench.report.Figure;
import dev.tideline.bench.stack.BenchStack;
import java.util.Arrays;
import java.util.BitSet;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;

/**
 * The two costs behind the threshold, each as a difference: of pages with more and fewer pulled authors, and of posts
 * with larger and smaller audiences. For each active follower, pushing costs one push per post of the author's, and
 * pulling costs one pulled author per page of hers. The first side of a difference is measured again after the second,
 * which cancels what the compilers gain meanwhile.
 */
final class Threshold {
    private static final int MORE_PULLED_A_READER = 10;

    private Threshold() {}

    static void run(Stage stage) {
        double pull = costOfAPulledAuthor(stage);
        stage.results.add(Figure.of("Threshold: CPU of one pulled author in a page, µs", pull));
        double push = costOfAPush(stage);
        stage.results.add(Figure.of("Threshold: CPU of one more push, µs", push));
        if (pull > 0 && push > 0) {
            stage.results.add(
                    Figure.of("Threshold: pulling is cheaper above this many posts per page read", pull / push));
        }
    }

    private static double costOfAPulledAuthor(Stage stage) {
        int[] readers = stage.cast.heavyReaders();
        Reads reads = stage.warmReads(readers);
        Cost usual = stage.measure(reads.as("page with the usual pulled authors"));

        BitSet isReader = new BitSet();
        Arrays.stream(readers).forEach(isReader::set);
        IntStream.Builder pulled = IntStream.builder();
        Arrays.stream(stage.cast.pulled()).forEach(pulled);
        long follows = 0;
        PrimitiveIterator.OfInt authors = stage.cast.pushed().iterator();
        while (follows < (long) MORE_PULLED_A_READER * readers.length && authors.hasNext()) {
            int author = authors.nextInt();
            pulled.add(author);
            follows += Arrays.stream(stage.graph.followersOf(author))
                    .filter(isReader::get)
                    .count();
        }

        stage.pull(pulled.build().toArray());
        Cost more = stage.measure(stage.warmReads(readers).as("page with more pulled authors"));
        stage.pull(stage.cast.pulled());
        Cost usualAgain = stage.measure(reads.as("page with the usual pulled authors, again"));
        return (more.micros() - (usual.micros() + usualAgain.micros()) / 2) * readers.length / follows;
    }

    private static double costOfAPush(Stage stage) {
        Cost toMany = stage.measure(stage.writesToFullFeeds().as("post to many"));
        AudienceGap gap = AudienceGap.after(toMany, stage);
        return gap.microsOf(BenchStack.PRODUCT) / gap.inserts();
    }
}
