package dev.tideline.bench.scenarios;

import dev.tideline.bench.BenchException;
import dev.tideline.bench.Progress;
import dev.tideline.bench.cpu.Subject;
import dev.tideline.bench.cpu.Workload;
import dev.tideline.bench.load.Call;
import dev.tideline.bench.load.Flow;
import dev.tideline.bench.load.Generator;
import dev.tideline.bench.model.Page;
import dev.tideline.bench.model.PageCheck;
import dev.tideline.bench.model.Request;
import dev.tideline.bench.stack.BenchStack;
import dev.tideline.common.ids.PostId;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pages, each for a reader drawn at random. A sample is kept, and checked after the load has stopped. */
final class Reads implements Workload {
    /** Says what is wrong with a page. */
    interface Check {
        Optional<String> flawIn(byte[] page, Request request);
    }

    static final String CODE = "pages";
    static final Duration PATIENCE = Duration.ofSeconds(2);
    static final Duration NO_HURRY = Duration.ofHours(1);
    static final int USUAL_SAMPLING = 100;
    static final int CLOSE_SAMPLING = 20;
    private static final double CHANCE_TO_SCROLL_ON = 0.2;

    private final Stage stage;
    private final int port;
    private final String path;
    private final List<Visit> visits;
    private final List<Call> calls;
    private final Check check;
    private final SplittableRandom random = new SplittableRandom(1);
    private final Deque<Visit> scrollingOn = new ArrayDeque<>();
    private final List<Runnable> pendingChecks = new ArrayList<>();
    private final LongSummaryStatistics sizes = new LongSummaryStatistics();
    private byte[] typicalPage = {};
    private long sent;

    Reads(Stage stage, int port, String path, List<Visit> visits, Check check) {
        this.stage = stage;
        this.port = port;
        this.path = path;
        this.visits = visits;
        this.calls = visits.stream().map(visit -> visit.callTo(port, path)).toList();
        this.check = check;
    }

    /** Of {@code /feed}, checked against the model. */
    static Reads checked(Stage stage, int port, List<Visit> visits) {
        return new Reads(stage, port, "/feed", visits, (page, request) -> {
            stage.countCheckedPage();
            return PageCheck.flawIn(page, request, stage.model);
        });
    }

    Subject as(String name) {
        return new Subject(name, CODE, BenchStack.PRODUCT, this);
    }

    /** The same readers' pages from this place down. */
    Reads below(PostId place) {
        return with(visits.stream().map(visit -> visit.below(place)).toList());
    }

    /** The pages that each reader's {@code next} leads to right now. */
    Reads nextPages() {
        readEach(true);
        Reads next = with(List.copyOf(scrollingOn));
        scrollingOn.clear();
        return next;
    }

    /** Gets each reader's token, viewer and posts into the caches. */
    void onceEach() {
        readEach(false);
    }

    /** Each reader once, in turn. */
    Flow inTurn(double rate) {
        Iterator<Call> each = eachCall(false).iterator();
        return Flow.of(visits.size(), rate, each::next);
    }

    /** After one page in five the reader follows its {@code next}. Keeps one page in {@code sampling}. */
    Flow scrolling(double rate, Duration time, int sampling) {
        return Flow.at(rate, time, () -> {
            boolean scrollsOn = random.nextDouble() < CHANCE_TO_SCROLL_ON;
            Visit later = scrollingOn.poll();
            return later == null
                    ? call(random.nextInt(visits.size()), sampling, scrollsOn)
                    : call(later, sampling, scrollsOn ? scrollingOn::add : null);
        });
    }

    Visit visit(int index) {
        return visits.get(index);
    }

    /** @param onward is given the visit to the next page, if there is one */
    Call call(Visit visit, int sampling, @Nullable Consumer<Visit> onward) {
        return watched(visit, visit.callTo(port, path), sampling, onward);
    }

    @Override
    public Outcome run(double rate, Duration time) {
        return runAlone(Flow.at(rate, time, () -> call(random.nextInt(visits.size()), USUAL_SAMPLING, false)));
    }

    static Outcome runAlone(Flow flow) {
        Generator.run(List.of(flow), PATIENCE, second -> true);
        return new Outcome(flow.tally().answers(), flow.tally().refusals());
    }

    /** The model must have the posts that were made meanwhile. */
    @Override
    public void verify() {
        pendingChecks.forEach(Runnable::run);
        pendingChecks.clear();
    }

    /** The sampled page whose size is nearest to the mean. */
    byte[] typicalPage() {
        return typicalPage;
    }

    private Reads with(List<Visit> others) {
        return new Reads(stage, port, path, others, check);
    }

    private void readEach(boolean scrollsOn) {
        Progress.say("Reading once for each of %,d users".formatted(visits.size()));
        Generator.run(List.of(Flow.through(eachCall(scrollsOn).toList())), NO_HURRY, second -> true);
        verify();
    }

    private Stream<Call> eachCall(boolean scrollsOn) {
        return IntStream.range(0, visits.size()).boxed().map(index -> call(index, USUAL_SAMPLING, scrollsOn));
    }

    private Call call(int index, int sampling, boolean scrollsOn) {
        return watched(visits.get(index), calls.get(index), sampling, scrollsOn ? scrollingOn::add : null);
    }

    private Call watched(Visit visit, Call call, int sampling, @Nullable Consumer<Visit> onward) {
        boolean isKept = sent++ % sampling == 0;
        if (!isKept && onward == null) {
            return call;
        }
        long delivered = stage.model.lastId();
        long askedAt = System.nanoTime();
        return call.then(page -> {
            if (isKept) {
                Request request = new Request(visit.reader(), visit.before(), delivered, askedAt, System.nanoTime());
                pendingChecks.add(() -> check(page, request));
            }
            if (onward != null) {
                Page.nextIn(page).map(visit::below).ifPresent(onward);
            }
        });
    }

    private void check(byte[] page, Request request) {
        check.flawIn(page, request).ifPresent(flaw -> {
            throw new BenchException("User %d got a wrong page: %s.".formatted(request.reader(), flaw));
        });
        sizes.accept(page.length);
        if (Math.abs(page.length - sizes.getAverage()) < Math.abs(typicalPage.length - sizes.getAverage())) {
            typicalPage = page;
        }
    }
}
