package dev.tideline.bench.scenarios;

import dev.tideline.bench.cpu.Cost;
import dev.tideline.bench.report.Figure;
import dev.tideline.common.ids.PostId;
import dev.tideline.common.ids.Snowflakes;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;

/**
 * Measures what a push and a pulled author cost, to help choose {@code FEED_PULL_THRESHOLD}. Each cost is a difference:
 * of posts with larger and smaller audiences, and of pages with more and fewer pulled authors. For each active
 * follower, pushing costs one push per post of the author's, and pulling costs one pulled author per page of hers.
 *
 * <p>A process shares a pulled author's newest posts among pages only once a first page has read them. Pages from a
 * place in the future have the same posts as first pages, but each reads every pulled author's timeline for itself.
 */
final class Threshold {
    private static final int MORE_PULLED_A_READER = 10;

    private final Stage stage;
    private final BitSet isReader = new BitSet();

    private Threshold(Stage stage) {
        this.stage = stage;
        Arrays.stream(stage.cast.heavyReaders()).forEach(isReader::set);
    }

    static void run(Stage stage) {
        Threshold threshold = new Threshold(stage);
        double pull = threshold.costOfAnUnsharedAuthor();
        double push = threshold.costOfAPush();
        threshold.report("CPU of one more push, µs", push);
        if (pull > 0 && push > 0) {
            threshold.report("pulling, not shared, is cheaper above this many posts per page read", pull / push);
        }
    }

    private double costOfAnUnsharedAuthor() {
        int[] usual = stage.cast.pulled();
        int[] more = moreAuthors();
        PostId future = Snowflakes.justBefore(Instant.now().plus(Duration.ofDays(1)));

        Reads reads = stage.warmReads(stage.cast.heavyReaders());
        double usualUnshared = microsOf(reads.below(future), "usual pulled authors, not shared");
        double usualShared = microsOf(reads, "usual pulled authors");
        stage.pull(IntStream.concat(Arrays.stream(usual), Arrays.stream(more)).toArray());
        reads.onceEach();
        double moreShared = microsOf(reads, "more pulled authors");
        double moreUnshared = microsOf(reads.below(future), "more pulled authors, not shared");
        stage.pull(usual);

        double unshared = (moreUnshared - usualUnshared) / followedByAReader(more);
        report(
                "CPU of one more pulled author in a page, shared, µs",
                (moreShared - usualShared) / followedByAReader(more));
        report("CPU of one more pulled author in a page, not shared, µs", unshared);
        report("usual pulled authors of a page", followedByAReader(usual));
        report("CPU of a page's not sharing those, µs", usualUnshared - usualShared);
        return unshared;
    }

    /** All three costs are taken at one rate. The first is taken again last, which cancels what the compilers gain. */
    private double costOfAPush() {
        Cost before = stage.measure(stage.writesToFullFeeds().byRecentAuthors().as("post to many"));
        Writes few = new Writes(stage, stage.cast.smallAuthors()).byRecentAuthors();
        Cost toFew = stage.measureAt(before.rate(), few.as("post to few"));
        Writes many = stage.writesToFullFeeds();
        Cost after = stage.measureAt(before.rate(), many.as("post to many, again"));
        return ((before.micros() + after.micros()) / 2 - toFew.micros()) / (many.insertsAPost() - few.insertsAPost());
    }

    private int[] moreAuthors() {
        IntStream.Builder more = IntStream.builder();
        PrimitiveIterator.OfInt authors = stage.cast.pushed().iterator();
        double followed = 0;
        while (followed < MORE_PULLED_A_READER && authors.hasNext()) {
            int author = authors.nextInt();
            more.add(author);
            followed += followedByAReader(author);
        }
        return more.build().toArray();
    }

    /** How many of these authors a heavy reader follows on average. */
    private double followedByAReader(int... authors) {
        long follows = Arrays.stream(authors)
                .flatMap(author -> Arrays.stream(stage.graph.followersOf(author)))
                .filter(isReader::get)
                .count();
        return (double) follows / isReader.cardinality();
    }

    private double microsOf(Reads reads, String with) {
        return stage.measure(reads.as("page with " + with)).micros();
    }

    private void report(String label, double value) {
        stage.results.add(Figure.of("Threshold: " + label, value));
    }
}
