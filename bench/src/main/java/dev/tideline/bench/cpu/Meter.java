package dev.tideline.bench.cpu;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.bench.BenchException;
import dev.tideline.bench.Progress;
import dev.tideline.bench.Waiting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apiguardian.api.API;

/**
 * Measures costs. A warm-up takes what the compilers leave of the machine, until they are quiet and the cost is level.
 * An operation is cheaper on a busy machine, where fewer threads have to be woken for it, so every subject's rate is
 * then steered to the same utilisation. A window in which requests were shed does not count, and is run again more
 * slowly.
 */
public final class Meter {
    private static final Duration LONGEST_SLICE = Duration.ofMillis(1500);
    private static final Duration SHORTEST_SLICE = Duration.ofSeconds(1);
    private static final double FIRST_RATE = 60;
    private static final double STEEPEST_RISE = 4;
    private static final double FLAT_OUT = 0.95;
    private static final int LEVEL_SLICES = 3;
    private static final int MOST_TRIES_AT_A_RATE = 4;
    private static final double NEGLIGIBLE_REFUSALS = 0.005;
    private static final double SLOW_DOWN = 0.75;
    private static final int MOST_SLOW_DOWNS = 12;
    private static final double LEVEL_WITHIN = 0.05;
    private static final double PACE_WITHIN = 0.1;
    private static final double QUIET_COMPILERS = 0.05;
    private static final double MICROS_A_SECOND = 1e6;

    private record Window(double offered, double operations, Usage usage) {
        double rate() {
            return operations / usage.seconds();
        }

        double micros(List<String> processes) {
            return Math.max(0, usage.of(processes)) * MICROS_A_SECOND / operations; // Ticks may round below 0.
        }

        double compiling() {
            return usage.shareOfMachine(usage.jit());
        }

        double rateFor(double utilisation) {
            return rate() * Math.min(STEEPEST_RISE, utilisation / usage.utilisation());
        }

        Window plus(Window other) {
            return new Window(offered, operations + other.operations, usage.plus(other.usage));
        }
    }

    private record Warm(double rate, boolean levelledOff) {}

    /** A subject that takes turns with others. */
    private final class Contender {
        private final Subject subject;
        private final List<Window> slices = new ArrayList<>();
        private final List<Window> measured = new ArrayList<>();
        private double rate;

        Contender(Subject subject) {
            this.subject = subject;
            Warm earlier = warmByCode.get(subject.code());
            slices.add(slice(subject, earlier == null ? FIRST_RATE : earlier.rate()));
        }

        void warmUp() {
            slices.add(sliceAfter(lastOf(slices), subject));
        }

        boolean isWarm() {
            return isLevel(slices, subject);
        }

        void findRate() {
            rate = steer(subject, lastOf(slices));
        }

        void measure() {
            measured.add(window(subject, rate, pace.window()));
            rate = lastOf(measured).offered();
        }

        Cost cost() {
            return costOf(subject.name(), subject.counted(), isWarm(), measured);
        }
    }

    private final Supplier<List<Watched>> processes;
    private final Pace pace;
    private final Recordings recordings;
    private final Map<String, Warm> warmByCode = new HashMap<>();

    public Meter(Supplier<List<Watched>> processes, Pace pace, Recordings recordings) {
        this.processes = processes;
        this.pace = pace;
        this.recordings = recordings;
    }

    public Cost measure(Subject subject) {
        return measure(subject, warmUp(subject, OptionalDouble.empty()));
    }

    /** For costs that are to be subtracted from one another, and so must have the same overheads in them. */
    public Cost measureAt(double rate, Subject subject) {
        return measure(subject, warmUp(subject, OptionalDouble.of(rate)));
    }

    /**
     * For costs that are to be compared. The subjects take turns, first to warm up and
     * then a window each, so that the machine's changes of speed reach all alike. Each gets as many turns of warm-up as
     * the others: until all are level, or for as long as a baseline may take. That is shorter if all the code has run before.
     *
     * @return in the order of the subjects. The repeats at the same index were measured in the same round.
     */
    @API(status = INTERNAL)
    public List<Cost> measureInTurns(String name, List<Subject> subjects) {
        List<Contender> contenders = subjects.stream().map(Contender::new).toList();
        boolean hasRun = subjects.stream().map(Subject::code).allMatch(warmByCode::containsKey);
        long rounds = (hasRun ? pace.laterWarmUp() : pace.baselineWarmUp()).dividedBy(sliceLength());
        for (int round = 1; round < rounds && !contenders.stream().allMatch(Contender::isWarm); round++) {
            contenders.forEach(Contender::warmUp);
        }
        contenders.forEach(Contender::findRate);
        List<String> counted =
                subjects.stream().flatMap(subject -> subject.counted().stream()).toList();
        return recordings.during(name, counted, () -> {
            for (int round = 1; round <= pace.repeats(); round++) {
                Progress.say("Measuring in turns, round %d of %d".formatted(round, pace.repeats()));
                contenders.forEach(Contender::measure);
            }
            return contenders.stream().map(Contender::cost).toList();
        });
    }

    /**
     * The long warm-up, of code that the services have hardly run. It takes all of its time, because the compilers work in
     * bursts, and a cost can look level between two of them. Returns the rate that it has come to.
     */
    public double warmUpServices(Subject subject) {
        long end = System.nanoTime() + pace.warmUp().minus(sliceLength()).toNanos();
        Window last = slice(subject, FIRST_RATE);
        while (System.nanoTime() - end < 0) {
            last = sliceAfter(last, subject);
        }
        return last.rate();
    }

    /** Says that this code needs only a short warm-up, which may start at this rate. */
    public void takeAsWarm(String code, double rate) {
        warmByCode.put(code, new Warm(rate, false));
    }

    /** The cost of a second in which nothing is asked. */
    public Cost idle(List<String> counted) {
        Usage before = Usage.read(processes.get());
        Waiting.pause(pace.window().multipliedBy(pace.repeats()));
        Usage usage = Usage.read(processes.get()).since(before);
        return costOf("idle second", counted, true, List.of(new Window(1, usage.seconds(), usage)));
    }

    private Warm warmUp(Subject subject, OptionalDouble fixedRate) {
        Warm earlier = warmByCode.get(subject.code());
        Window first = slice(subject, fixedRate.orElse(earlier == null ? FIRST_RATE : earlier.rate()));
        List<Window> slices = new ArrayList<>(List.of(first));
        boolean isLevel = (earlier != null && earlier.levelledOff() && first.compiling() < QUIET_COMPILERS)
                || goOnUntilLevel(subject, slices, earlier == null ? pace.baselineWarmUp() : pace.laterWarmUp());
        Warm warm = new Warm(fixedRate.orElseGet(() -> steer(subject, lastOf(slices))), isLevel);
        warmByCode.put(subject.code(), warm);
        return warm;
    }

    /** Adds to the slices, and returns whether the cost became level in time. */
    private boolean goOnUntilLevel(Subject subject, List<Window> slices, Duration limit) {
        long end = System.nanoTime() + limit.minus(sliceLength()).toNanos();
        while (!isLevel(slices, subject) && System.nanoTime() - end < 0) {
            slices.add(sliceAfter(lastOf(slices), subject));
        }
        return isLevel(slices, subject);
    }

    private Window sliceAfter(Window last, Subject subject) {
        return slice(subject, last.rateFor(Math.max(pace.utilisation(), FLAT_OUT - last.compiling())));
    }

    /** The rate for the wanted utilisation. It gives up on a subject that has not kept up with what it was offered. */
    private double steer(Subject subject, Window from) {
        Window last = from;
        for (int tries = 0; tries < MOST_TRIES_AT_A_RATE && !isOnPace(last) && !isAtItsLimit(last); tries++) {
            last = slice(subject, last.rateFor(pace.utilisation()));
        }
        return last.rateFor(pace.utilisation());
    }

    private boolean isAtItsLimit(Window slice) {
        return slice.usage().utilisation() < pace.utilisation() && slice.rate() < slice.offered() * SLOW_DOWN;
    }

    private Duration sliceLength() {
        return pace.window().compareTo(LONGEST_SLICE) > 0 ? LONGEST_SLICE : SHORTEST_SLICE;
    }

    private static Window lastOf(List<Window> windows) {
        return windows.get(windows.size() - 1);
    }

    private boolean isOnPace(Window slice) {
        return Math.abs(slice.usage().utilisation() / pace.utilisation() - 1) < PACE_WITHIN;
    }

    private Window slice(Subject subject, double rate) {
        Window slice = window(subject, rate, sliceLength());
        Progress.say("Warming up, %s: %,.0f µs at %,.0f a second, compilers %.0f%%"
                .formatted(subject.name(), slice.micros(subject.counted()), slice.rate(), 100 * slice.compiling()));
        return slice;
    }

    private static boolean isLevel(List<Window> slices, Subject subject) {
        if (slices.size() < LEVEL_SLICES) {
            return false;
        }
        List<Window> latest = slices.subList(slices.size() - LEVEL_SLICES, slices.size());
        Window first = latest.get(0);
        Window last = latest.get(LEVEL_SLICES - 1);
        return latest.stream().reduce(Window::plus).orElseThrow().compiling() < QUIET_COMPILERS
                && last.rate() < 2 * first.rate()
                && last.micros(subject.counted()) > first.micros(subject.counted()) * (1 - LEVEL_WITHIN);
    }

    private Cost measure(Subject subject, Warm warm) {
        Progress.say("Measuring, " + subject.name());
        List<Window> windows = recordings.during(subject.name(), subject.counted(), () -> {
            List<Window> measured = new ArrayList<>();
            while (measured.size() < pace.repeats()) {
                double rate =
                        measured.isEmpty() ? warm.rate() : lastOf(measured).offered();
                measured.add(window(subject, rate, pace.window()));
            }
            return measured;
        });
        return costOf(subject.name(), subject.counted(), warm.levelledOff(), windows);
    }

    private static Cost costOf(String name, List<String> counted, boolean levelledOff, List<Window> windows) {
        Window all = windows.stream().reduce(Window::plus).orElseThrow();
        Usage usage = all.usage();
        Map<String, Double> micros = new TreeMap<>();
        usage.byProcess().keySet().forEach(process -> micros.put(process, all.micros(List.of(process))));
        return new Cost(
                name,
                all.rate(),
                usage.utilisation(),
                all.compiling(),
                usage.shareOfMachine(usage.strangers()),
                levelledOff,
                counted,
                micros,
                windows.stream().map(window -> window.micros(counted)).toList());
    }

    private Window window(Subject subject, double wantedRate, Duration time) {
        for (int slowDowns = 0; slowDowns <= MOST_SLOW_DOWNS; slowDowns++) {
            double rate = wantedRate * Math.pow(SLOW_DOWN, slowDowns);
            subject.workload().prepare(rate, time);
            Usage before = Usage.read(processes.get());
            Workload.Outcome outcome = subject.workload().run(rate, time);
            Usage usage = Usage.read(processes.get()).since(before);
            subject.workload().verify();
            if (outcome.refused() < NEGLIGIBLE_REFUSALS * outcome.done()) {
                return new Window(rate, (double) outcome.done(), usage);
            }
            Progress.say("Slowing down, %s: %,d refused at %,.0f a second"
                    .formatted(subject.name(), outcome.refused(), rate));
        }
        throw new BenchException("Even at the lowest rate, requests were refused of " + subject.name() + ".");
    }
}
