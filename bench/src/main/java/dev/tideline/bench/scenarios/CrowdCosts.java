package dev.tideline.bench.scenarios;

import static dev.tideline.bench.report.Figure.Bound.AT_LEAST;
import static dev.tideline.bench.report.Figure.Bound.AT_MOST;

import dev.tideline.bench.cpu.Cost;
import dev.tideline.bench.cpu.Subject;
import dev.tideline.bench.cpu.Workload;
import dev.tideline.bench.load.Generator;
import dev.tideline.bench.report.Figure;
import dev.tideline.bench.stack.BaselineServer;
import dev.tideline.bench.stack.BenchStack;
import dev.tideline.bench.stack.Metrics;
import dev.tideline.bench.vitals.Census;
import dev.tideline.bench.vitals.Vitals;
import dev.tideline.local.stack.Service;
import dev.tideline.servers.process.ServerProcess;
import java.time.Duration;
import java.util.List;
import redis.clients.jedis.Jedis;

/** What the {@link Crowd} costs: its whole load at a fixed rate, its memory, and its pages in turns with pull. */
final class CrowdCosts implements Workload {

    /** Low enough for any setting to keep up with, so that runs with different ones can be compared. */
    private static final int RATE = 1_000;

    private static final String PAGE = "crowd's page";
    private static final String PULL = "crowd's page by pull";

    private final Stage stage;
    private final Crowd crowd;
    private long pages;

    private CrowdCosts(Stage stage) {
        this.stage = stage;
        this.crowd = stage.crowd();
    }

    static void run(Stage stage) {
        CrowdCosts costs = new CrowdCosts(stage);
        costs.measureTheWholeLoad();
        costs.measureMemory();
        costs.measurePagesBesidePull();
    }

    private void measureTheWholeLoad() {
        Metrics.Reading before = Metrics.ofReading(stage.stack);
        Cost cost = stage.measureAt(
                RATE, new Subject("page with its share of the crowd's writes", Crowd.CODE, BenchStack.PRODUCT, this));
        Metrics.Reading counts = Metrics.ofReading(stage.stack).since(before);

        report("cores at %,d pages a second beside the writes".formatted(RATE), cost.micros() * RATE / 1e6);
        report("inserts a post", crowd.habits.insertsAPost());
        report("share of later pages", crowd.pages.shareOfLaterPages());
        report("hit rate of the near cache", (double) counts.nearHits() / (counts.hits() + counts.loads()));
        report("look-ups that reach Postgres, for 1,000 pages", 1e3 * counts.loads() / pages);
        report("fallbacks for 1,000 pages", 1e3 * counts.fallbacks() / pages);
        report("fills for 1,000 pages", 1e3 * counts.fills() / pages);
    }

    private void measureMemory() {
        int users = stage.graph.size();
        try (Jedis redis = stage.connectToRedis()) {
            Census census = Census.of(redis);
            report(
                    "data, times what the near cache holds",
                    census.nearCacheBytes() / Metrics.nearCacheBytes(stage.stack));
            stage.results.add(Figure.of("Crowd: Redis bytes per user", Vitals.bytesIn(redis) / users)
                    .mustBe(AT_MOST, 4_000));
            census.bytesByKind().entrySet().stream()
                    .filter(kind -> kind.getValue() >= 10.0 * users)
                    .forEach(kind -> report("of those, in keys of the kind " + kind.getKey(), kind.getValue() / users));
        }
    }

    private void measurePagesBesidePull() {
        BaselineServer server = new BaselineServer(stage.stack.serverOf(Service.POST_SERVICE));
        List<Cost> costs;
        try (ServerProcess baselines = stage.stack.launch(server)) {
            baselines.awaitReady();
            stage.recordings.prepare(List.of(BaselineServer.NAME));
            crowd.refollows.undoAll();
            crowd.settleAndCheck();
            Reads byPull = Reads.checked(
                    stage, server.port(), stage.visitsBy(stage.graph.users().toArray()));
            byPull.onceEach();
            costs = stage.meter.measureInTurns(
                    PAGE,
                    List.of(
                            new Subject(PAGE, Crowd.CODE, BenchStack.PRODUCT, crowd.pages),
                            new Subject(PULL, PULL, WarmPage.COUNTED_FOR_PULL, new Scrolling(byPull, crowd.habits))));
        }
        Cost page = stage.results.add(costs.get(0));
        Cost pull = stage.results.add(costs.get(1));
        stage.results.add(Figure.of("Crowd: CPU of a page, µs", page));
        stage.results.add(Figure.ratioByWindow("Crowd: a page, times cheaper than pull", pull, page)
                .mustBe(AT_LEAST, 8));
    }

    /** The meter's warm-up would raise the rate, and so it is ignored. */
    @Override
    public Outcome run(double rate, Duration time) {
        Crowd.Flows flows = crowd.flows(RATE, time, Reads.USUAL_SAMPLING);
        Generator.run(flows.all(), Reads.PATIENCE, second -> true);
        pages += flows.pages().tally().answers() + flows.returns().tally().answers();
        return new Outcome(flows.pages().tally().answers(), flows.refusals());
    }

    @Override
    public void verify() {
        crowd.settleAndCheck();
    }

    private void report(String label, double value) {
        stage.results.add(Figure.of("Crowd: " + label, value));
    }
}
