package dev.tideline.bench.cpu;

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

/**
 * Measures costs. A warm-up takes what the compilers leave of the machine, until they are quiet and the cost is level.
 * An operation is cheaper on a busy machine, where fewer threads have to be woken for it, so every subject's rate is
 * then steered to the same utilisation.
 */
public final class Meter {
    private static final Duration SLICE = Duration.ofMillis(1500);
    private static final double FIRST_RATE = 60;
    private static final double STEEPEST_RISE = 4;
    private static final double FLAT_OUT = 0.95;
    private static final int LEVEL_SLICES = 3;
    private static final int MOST_TRIES_AT_A_RATE = 4;
    private static final int LATER_WARM_UPS_ARE_SHORTER_BY = 8;
    private static final double LEVEL_WITHIN = 0.05;
    private static final double PACE_WITHIN = 0.1;
    private static final double QUIET_COMPILERS = 0.05;
    private static final double MICROS_A_SECOND = 1e6;

    private record Window(double operations, Usage usage) {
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
            return new Window(operations + other.operations, usage.plus(other.usage));
        }
    }

    private record Warm(double rate, boolean levelledOff) {}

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

    /** Does nothing if its code has been warmed up before. */
    public void warmUp(Subject subject) {
        if (!warmByCode.containsKey(subject.code())) {
            warmUp(subject, OptionalDouble.empty());
        }
    }

    /** For when the services have been restarted. */
    public void forgetWarmUps() {
        warmByCode.clear();
    }

    /** The cost of a second in which nothing is asked. */
    public Cost idle(List<String> counted) {
        Usage before = Usage.read(processes.get());
        Waiting.pause(pace.window());
        Usage usage = Usage.read(processes.get()).since(before);
        return costOf("idle second", counted, true, List.of(new Window(usage.seconds(), usage)));
    }

    private Warm warmUp(Subject subject, OptionalDouble fixedRate) {
        Warm earlier = warmByCode.get(subject.code());
        Duration limit = pace.warmUp().dividedBy(earlier == null ? 1 : LATER_WARM_UPS_ARE_SHORTER_BY);
        long end = System.nanoTime() + limit.toNanos();
        Window last = slice(subject, earlier == null ? FIRST_RATE : earlier.rate());
        List<Window> slices = new ArrayList<>(List.of(last));
        boolean isLevel = earlier != null && earlier.levelledOff() && last.compiling() < QUIET_COMPILERS;
        while (!isLevel && System.nanoTime() - end < 0) {
            last = slice(subject, last.rateFor(Math.max(pace.utilisation(), FLAT_OUT - last.compiling())));
            slices.add(last);
            isLevel = isLevel(slices, subject);
        }
        for (int tries = 0; fixedRate.isEmpty() && tries < MOST_TRIES_AT_A_RATE && !isOnPace(last); tries++) {
            last = slice(subject, last.rateFor(pace.utilisation()));
        }
        Warm warm = new Warm(fixedRate.orElse(last.rateFor(pace.utilisation())), isLevel);
        warmByCode.put(subject.code(), warm);
        return warm;
    }

    private boolean isOnPace(Window slice) {
        return Math.abs(slice.usage().utilisation() / pace.utilisation() - 1) < PACE_WITHIN;
    }

    private Window slice(Subject subject, double rate) {
        Window slice = window(subject, rate, SLICE);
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
                measured.add(window(subject, warm.rate(), pace.window()));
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

    private Window window(Subject subject, double rate, Duration time) {
        Usage before = Usage.read(processes.get());
        long operations = subject.workload().run(rate, time);
        Usage usage = Usage.read(processes.get()).since(before);
        subject.workload().verify();
        if (operations == 0) {
            throw new BenchException("Nothing was done of " + subject.name() + ".");
        }
        return new Window((double) operations, usage);
    }
}
