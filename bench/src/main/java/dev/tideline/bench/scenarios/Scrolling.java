package dev.tideline.bench.scenarios;

import dev.tideline.bench.cpu.Workload;
import dev.tideline.bench.data.Habits;
import dev.tideline.bench.load.Call;
import dev.tideline.bench.load.Flow;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.SplittableRandom;
import java.util.function.BiFunction;

/** The pages of the {@link Crowd}, in sessions: a first page, and as many more as the reader's habit has it. */
final class Scrolling implements Workload {

    private static final Duration BEFORE_THE_NEXT_PAGE = Duration.ofSeconds(1);

    /** @param from the {@link System#nanoTime} at which she wants that page */
    private record Session(Visit next, int pagesLeft, long from) {}

    private final Reads reads;
    private final Habits habits;
    private final SplittableRandom random = new SplittableRandom(1);
    private final Deque<Session> goingOn = new ArrayDeque<>();
    private long firstPages;
    private long laterPages;

    /** @param reads has every user, in the order of their numbers */
    Scrolling(Reads reads, Habits habits) {
        this.reads = reads;
        this.habits = habits;
    }

    /** Keeps one page in {@code sampling} to be checked. */
    Flow flow(double rate, Duration time, int sampling) {
        return flow(rate, time, sampling, (visit, call) -> call);
    }

    /** The same, with a say in each call. */
    Flow flow(double rate, Duration time, int sampling, BiFunction<Visit, Call, Call> watcher) {
        return Flow.at(rate, time, () -> {
            Session session = nextSession();
            return watcher.apply(session.next(), callFor(session, sampling));
        });
    }

    /** Among all its requests so far. */
    double shareOfLaterPages() {
        return (double) laterPages / (firstPages + laterPages);
    }

    @Override
    public Outcome run(double rate, Duration time) {
        return Reads.runAlone(flow(rate, time, Reads.USUAL_SAMPLING));
    }

    @Override
    public void verify() {
        reads.verify();
    }

    private Session nextSession() {
        long now = System.nanoTime();
        if (!goingOn.isEmpty() && now - goingOn.element().from() >= 0) {
            laterPages++;
            return goingOn.remove();
        }
        firstPages++;
        int reader = habits.nextReader(random);
        return new Session(reads.visit(reader), Habits.pagesOfASession(reader, random), now);
    }

    private Call callFor(Session session, int sampling) {
        return session.pagesLeft() == 1
                ? reads.call(session.next(), sampling, null)
                : reads.call(
                        session.next(),
                        sampling,
                        next -> goingOn.add(new Session(
                                next, session.pagesLeft() - 1, System.nanoTime() + BEFORE_THE_NEXT_PAGE.toNanos())));
    }
}
