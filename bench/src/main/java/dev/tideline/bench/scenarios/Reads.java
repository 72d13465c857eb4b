package dev.tideline.bench.scenarios;

import dev.tideline.bench.BenchException;
import dev.tideline.bench.Progress;
import dev.tideline.bench.cpu.Subject;
import dev.tideline.bench.cpu.Workload;
import dev.tideline.bench.load.Call;
import dev.tideline.bench.load.Flow;
import dev.tideline.bench.load.Generator;
import dev.tideline.bench.load.Tally;
import dev.tideline.bench.model.PageCheck;
import dev.tideline.bench.stack.BenchStack;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** First pages, each for a reader drawn at random. A sample is kept, and checked after the load has stopped. */
final class Reads implements Workload {
    /** Says what is wrong with a page, given the highest ID that was delivered before it was asked for. */
    interface Check {
        Optional<String> flawIn(byte[] page, int reader, long delivered);
    }

    static final Duration PATIENCE = Duration.ofSeconds(2);
    static final Duration NO_HURRY = Duration.ofHours(1);
    private static final int USUAL_SAMPLING = 100;

    private final Stage stage;
    private final int[] readers;
    private final List<Call> calls;
    private final Check check;
    private final SplittableRandom random = new SplittableRandom(1);
    private final List<Runnable> pendingChecks = new ArrayList<>();
    private final LongSummaryStatistics sizes = new LongSummaryStatistics();
    private byte[] typicalPage = {};
    private long sent;

    Reads(Stage stage, int port, String path, int[] readers, Check check) {
        this.stage = stage;
        this.readers = readers.clone();
        this.calls = stage.tokens.of(readers).stream()
                .map(token -> Call.get(port, path, token))
                .toList();
        this.check = check;
    }

    /** Of {@code /feed}, checked against the model. */
    static Reads checked(Stage stage, int port, int[] readers) {
        return new Reads(stage, port, "/feed", readers, (page, reader, delivered) -> {
            stage.countCheckedPage();
            return PageCheck.flawIn(page, reader, delivered, stage.model);
        });
    }

    static void requireNoRefusals(Tally tally) {
        if (tally.refusals() > 0) {
            throw new BenchException("%,d requests got a 503.".formatted(tally.refusals()));
        }
    }

    Subject as(String name) {
        return new Subject(name, "pages", BenchStack.PRODUCT, this);
    }

    /** Gets each reader's token, viewer and first posts into the caches. */
    void onceEach() {
        Progress.say("Reading once for each of %,d users".formatted(readers.length));
        Flow flow = Flow.through(IntStream.range(0, readers.length)
                .mapToObj(index -> call(index, USUAL_SAMPLING))
                .toList());
        Generator.run(List.of(flow), NO_HURRY, second -> true);
        requireNoRefusals(flow.tally());
        verify();
    }

    Flow flow(double rate, Duration time) {
        return flow(rate, time, USUAL_SAMPLING);
    }

    /** Keeps one page in {@code sampling}. */
    Flow flow(double rate, Duration time, int sampling) {
        return Flow.at(rate, time, () -> call(random.nextInt(readers.length), sampling));
    }

    @Override
    public long run(double rate, Duration time) {
        Flow flow = flow(rate, time);
        Generator.run(List.of(flow), PATIENCE, second -> true);
        requireNoRefusals(flow.tally());
        return flow.tally().answers();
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

    private Call call(int index, int sampling) {
        if (sent++ % sampling != 0) {
            return calls.get(index);
        }
        long delivered = stage.model.lastId();
        return calls.get(index).readBy(page -> {
            pendingChecks.add(() -> check(page, readers[index], delivered));
            return Optional.empty();
        });
    }

    private void check(byte[] page, int reader, long delivered) {
        check.flawIn(page, reader, delivered).ifPresent(flaw -> {
            throw new BenchException("User %d got a wrong page: %s.".formatted(reader, flaw));
        });
        sizes.accept(page.length);
        if (Math.abs(page.length - sizes.getAverage()) < Math.abs(typicalPage.length - sizes.getAverage())) {
            typicalPage = page;
        }
    }
}
