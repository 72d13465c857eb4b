package dev.tideline.bench.scenarios;

import static dev.tideline.bench.report.Figure.Bound.AT_MOST;

import dev.tideline.bench.Progress;
import dev.tideline.bench.load.Flow;
import dev.tideline.bench.load.Generator;
import dev.tideline.bench.load.Tally;
import dev.tideline.bench.report.Figure;
import dev.tideline.bench.stack.BenchStack;
import java.time.Duration;
import java.util.List;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.args.FlushMode;

/** Empties Redis under half the highest read rate and the full write load, and waits for the {@link Recovery}. */
final class EmptiedRedis {
    private static final int FLUSH_AT_SECOND = 2;
    private static final int TARGET_SECONDS = 120;
    private static final Duration LONGEST = Duration.ofSeconds(TARGET_SECONDS + 30);

    private EmptiedRedis() {}

    static void run(Stage stage) {
        double rate = MixedLoad.highestRate(stage) / 2.0;
        Reads reads = stage.warmReads(stage.cast.active());
        Duration time = Recovery.watchFor(LONGEST, stage.timing.sustained()).plusSeconds(FLUSH_AT_SECOND);
        Flow pages = reads.scrolling(rate, time, Reads.CLOSE_SAMPLING).onManyConnections();
        Flow posts = stage.writesToFullFeeds().besidePulledAuthors(Writes.DESIGN_RATE, time);
        Recovery recovery =
                new Recovery(pages.tally(), posts.tally(), FLUSH_AT_SECOND, LONGEST, stage.timing.sustained());
        stage.spoil();
        stage.databases.setRecentReaders(stage.cast.active());
        Tally tally = stage.recordings.during("emptied", BenchStack.PRODUCT, () -> {
            try (Jedis redis = stage.connectToRedis()) {
                Generator.run(List.of(pages, posts), Reads.NO_HURRY, second -> {
                    if (second == FLUSH_AT_SECOND) {
                        redis.flushAll(FlushMode.ASYNC);
                        Progress.say("Redis is emptied");
                    }
                    return recovery.goesOn(second);
                });
            }
            return pages.tally();
        });
        stage.results.add(Figure.of("Redis emptied: pages a second", rate));
        stage.results.add(
                recovery.as("Redis emptied: seconds until p99 is under 200 ms").mustBe(AT_MOST, TARGET_SECONDS));
        stage.results.add(Figure.of("Redis emptied: slowest page, ms", tally.millisAt(100)));
        stage.results.add(Figure.of("Redis emptied: pages served", (double) tally.answers()));
        long shed = tally.tooManyRequests() + posts.tally().tooManyRequests();
        stage.results.add(Figure.of("Redis emptied: 429s", (double) shed));
        stage.results.add(Figure.of("Redis emptied: 503s", (double)
                (tally.refusals() + posts.tally().refusals() - shed)));
        stage.results.add(Figure.of("Redis emptied: pages checked, none wrong", (double) stage.settleAndCheck(reads)));
    }
}
