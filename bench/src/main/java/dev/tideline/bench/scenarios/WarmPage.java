package dev.tideline.bench.scenarios;

import static dev.tideline.bench.report.Figure.Bound.AT_LEAST;
import static dev.tideline.bench.report.Figure.Bound.AT_MOST;
import static dev.tideline.bench.report.Figure.ratioByWindow;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tideline.bench.baseline.BaselineService;
import dev.tideline.bench.cpu.Cost;
import dev.tideline.bench.cpu.Subject;
import dev.tideline.bench.load.Call;
import dev.tideline.bench.load.Flow;
import dev.tideline.bench.load.Generator;
import dev.tideline.bench.report.Figure;
import dev.tideline.bench.report.Results;
import dev.tideline.bench.stack.BaselineServer;
import dev.tideline.bench.stack.BenchStack;
import dev.tideline.local.stack.Service;
import dev.tideline.local.stack.Stack;
import dev.tideline.servers.process.ServerProcess;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The CPU of a heavy reader's warm page, measured in turns with what it is compared to: the same page by SQL, a fixed
 * reply of its size, and the page of a replica that misses its near cache and of another build. The first two use Redis
 * only for the rate limit.
 */
final class WarmPage {
    static final List<String> COUNTED_FOR_PULL = List.of(BaselineServer.NAME, BenchStack.POSTGRES, BenchStack.REDIS);

    private static final String PAGE = "page";
    private static final String PULL = "page by pull";
    private static final String FIXED = "fixed reply";
    private static final String MISSING = "page that misses the near cache";
    private static final String OTHER = "page of the other build";

    private WarmPage() {}

    static void besideBaselines(Stage stage) {
        int[] readers = stage.cast.heavyReaders();
        Reads reads = stage.warmReads(readers);
        BaselineServer server = new BaselineServer(stage.stack.serverOf(Service.POST_SERVICE));
        List<Cost> costs;
        try (ServerProcess baselines = stage.stack.launch(server);
                Replicas replicas = new Replicas(stage, readers)) {
            Optional<Subject> other = stage.otherBuild.map(jar -> replicas.ofAnotherBuild(OTHER, jar));
            Subject missing = replicas.missingTheNearCache(MISSING);
            baselines.awaitReady();
            stage.recordings.prepare(List.of(BaselineServer.NAME));
            replicas.awaitReady();
            // Those whose ratio has the closest target are neighbours.
            List<Subject> subjects = new ArrayList<>(List.of(
                    pull(stage, server.port()), fixedReply(stage, server.port(), reads.typicalPage()), reads.as(PAGE)));
            other.ifPresent(subjects::add);
            subjects.add(missing);
            costs = stage.meter.measureInTurns(PAGE, subjects);
        }
        report(costs, reads.typicalPage().length, stage.results);
        stage.results.add(Figure.of(
                        "Idle: share of one core",
                        stage.results.add(stage.meter.idle(BenchStack.PRODUCT)).micros() / 1e6)
                .mustBe(AT_MOST, 0.04));
    }

    static void throughGateway(Stage stage) {
        int[] readers = stage.cast.heavyReaders();
        stage.warmReads(readers);
        Reads reads = Reads.checked(stage, stage.stack.gatewayPort(), stage.visitsBy(readers));
        Cost page = stage.measure(new Subject("page through the gateway", "gateway", BenchStack.PRODUCT, reads));
        stage.results.add(Figure.of("Gateway: its own CPU for a page, µs", page.microsOf(List.of(Stack.GATEWAY))));
    }

    private static void report(List<Cost> costs, int bytes, Results results) {
        Function<String, Optional<Cost>> add = name -> costs.stream()
                .filter(cost -> cost.name().equals(name))
                .findAny()
                .map(results::add);
        Cost page = add.apply(PAGE).orElseThrow();
        Cost fixed = add.apply(FIXED).orElseThrow();
        Cost pull = add.apply(PULL).orElseThrow();
        Cost missing = add.apply(MISSING).orElseThrow();
        results.add(Figure.of(Results.PAGE_COST, page));
        results.add(Figure.of("Warm page: bytes", bytes));
        results.add(
                ratioByWindow("Warm page: times cheaper than pull", pull, page).mustBe(AT_LEAST, 14));
        results.add(
                ratioByWindow("Warm page: times the fixed reply", page, fixed).mustBe(AT_MOST, 2.5));
        results.add(ratioByWindow("Near cache missed: times the warm page", missing, page));
        add.apply(OTHER).ifPresent(other -> {
            results.add(ratioByWindow("Warm page: times the other build's", page, other)
                    .mustBe(AT_MOST, 0.5));
            results.add(ratioByWindow("Near cache missed: times the other build's warm page", missing, other)
                    .mustBe(AT_MOST, 1));
        });
    }

    private static Subject pull(Stage stage, int port) {
        Reads reads = Reads.checked(stage, port, stage.visitsBy(stage.cast.heavyReaders()));
        reads.onceEach();
        return new Subject(PULL, PULL, COUNTED_FOR_PULL, reads);
    }

    private static Subject fixedReply(Stage stage, int port, byte[] page) {
        int[] readers = stage.cast.heavyReaders();
        Call set =
                Call.post(port, BaselineService.FIXED, stage.tokens.of(readers).get(0), new String(page, UTF_8));
        Generator.run(List.of(Flow.through(List.of(set))), Reads.NO_HURRY, second -> true);
        Reads reads = new Reads(
                stage,
                port,
                BaselineService.FIXED,
                stage.visitsBy(readers),
                (reply, request) ->
                        Arrays.equals(reply, page) ? Optional.empty() : Optional.of("it is not the fixed reply"));
        reads.onceEach();
        return new Subject(FIXED, FIXED, List.of(BaselineServer.NAME, BenchStack.REDIS), reads);
    }
}
