package dev.tideline.bench.scenarios;

import static dev.tideline.bench.report.Figure.Bound.AT_MOST;

import dev.tideline.bench.BenchException;
import dev.tideline.bench.Progress;
import dev.tideline.bench.load.Flow;
import dev.tideline.bench.load.Generator;
import dev.tideline.bench.load.Tally;
import dev.tideline.bench.report.Figure;
import dev.tideline.bench.report.Rung;
import dev.tideline.bench.stack.BenchStack;
import java.time.Duration;
import java.util.List;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.args.FlushMode;

/**
 * Empties Redis under half the highest read rate and the full write load. It has recovered from the second on which
 * every second has a p99 under the limit and no 503. The load goes on until that has lasted a while.
 */
final class EmptiedRedis {
    private static final int FLUSH_AT_SECOND = 2;
    private static final int TARGET_SECONDS = 120;
    private static final Duration LONGEST = Duration.ofSeconds(TARGET_SECONDS + 30);
    private static final int SAMPLING = 20;

    private EmptiedRedis() {}

    static void run(Stage stage) {
        int highest = stage.timing.readRate().orElseGet(() -> MixedLoad.highestRate(stage));
        if (highest == 0) {
            throw new BenchException("No read rate has held, so there is none to empty Redis under.");
        }
        Reads reads = stage.warmReads(stage.cast.active());
        Writes writes = stage.writesToFullFeeds();
        stage.meter.warmUp(reads.as("page"));
        stage.meter.warmUp(writes.as("post"));
        stage.databases.setRecentReaders(stage.cast.active());

        Flow pages = reads.flow(highest / 2.0, LONGEST, SAMPLING);
        Flow posts = writes.flow(Writes.DESIGN_RATE, LONGEST);
        Tally tally = stage.recordings.during("emptied", BenchStack.PRODUCT, () -> {
            try (Jedis redis = stage.connectToRedis()) {
                Generator.run(List.of(pages, posts), LONGEST, second -> goOn(stage, second, redis, pages.tally()));
            }
            return pages.tally();
        });
        stage.awaitWatermark();
        stage.learnNewPosts();
        long checkedBefore = stage.pagesChecked();
        reads.verify();
        stage.endWarmUp();
        stage.emptyRedis();

        boolean hasRecovered = tally.calmFrom(Rung.LIMIT_MILLIS) < tally.seconds();
        int seconds = hasRecovered ? calmFrom(tally) - FLUSH_AT_SECOND : Math.toIntExact(LONGEST.toSeconds());
        stage.results.add(Figure.of("Redis emptied: pages a second", highest / 2.0));
        stage.results.add(Figure.of(
                        "Redis emptied: seconds until p99 is under 200 ms" + (hasRecovered ? "" : ", more than"),
                        seconds)
                .mustBe(AT_MOST, TARGET_SECONDS));
        stage.results.add(Figure.of("Redis emptied: slowest page, ms", tally.millisAt(100)));
        stage.results.add(Figure.of("Redis emptied: 503s", (double)
                (tally.refusals() + posts.tally().refusals())));
        stage.results.add(
                Figure.of("Redis emptied: pages checked, none wrong", (double) (stage.pagesChecked() - checkedBefore)));
    }

    private static boolean goOn(Stage stage, int second, Jedis redis, Tally tally) {
        if (second == FLUSH_AT_SECOND) {
            redis.flushAll(FlushMode.ASYNC);
            Progress.say("Redis is emptied");
        }
        return tally.seconds() - calmFrom(tally) <= stage.timing.sustained().toSeconds()
                && second < LONGEST.toSeconds();
    }

    private static int calmFrom(Tally tally) {
        return Math.max(FLUSH_AT_SECOND, tally.calmFrom(Rung.LIMIT_MILLIS));
    }
}
