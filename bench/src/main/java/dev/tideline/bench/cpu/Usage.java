package dev.tideline.bench.cpu;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * CPU seconds by process, as a reading or as the difference of two. A process includes its children, living or not. The
 * JIT compilers' threads are taken out and summed up apart: in a long-running process they have nothing to do.
 *
 * @param seconds of the wall clock
 * @param strangers the time of all other processes on the machine
 */
public record Usage(double seconds, Map<String, Double> byProcess, double jit, double strangers) {
    /** The benchmark's own process: the load generator, and the client of the write baselines. */
    public static final String GENERATOR = "generator";

    public static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final Path PROC = Path.of("/proc");

    public static boolean isAvailable() {
        return !Stat.allIn(PROC).isEmpty();
    }

    static Usage read(List<Watched> watched) {
        double now = System.nanoTime() / 1e9;
        List<Stat> all = Stat.allIn(PROC);
        long self = ProcessHandle.current().pid();
        Map<String, Double> byProcess = new TreeMap<>();
        double jit = jitOf(self);
        byProcess.put(
                GENERATOR,
                all.stream()
                                .filter(stat -> stat.id() == self)
                                .mapToDouble(Stat::own)
                                .sum()
                        - jit);
        for (Watched process : watched) {
            double compiling = jitOf(process.pid());
            byProcess.merge(process.name(), familyOf(process.pid(), all) - compiling, Double::sum);
            jit += compiling;
        }
        double everybody = all.stream()
                .mapToDouble(stat -> stat.own() + stat.exitedChildren())
                .sum();
        double ours =
                byProcess.values().stream().mapToDouble(Double::doubleValue).sum() + jit;
        return new Usage(now, byProcess, jit, everybody - ours);
    }

    Usage since(Usage earlier) {
        return combine(earlier, -1);
    }

    Usage plus(Usage other) {
        return combine(other, 1);
    }

    double of(Collection<String> processes) {
        return processes.stream()
                .mapToDouble(name -> byProcess.getOrDefault(name, 0.0))
                .sum();
    }

    /** The share of the machine that the benchmark's processes took, compilers apart. */
    double utilisation() {
        return shareOfMachine(of(byProcess.keySet()));
    }

    double shareOfMachine(double cpuSeconds) {
        return cpuSeconds / seconds / CORES;
    }

    static double familyOf(long pid, List<Stat> all) {
        return all.stream()
                .mapToDouble(stat -> {
                    if (stat.id() == pid) {
                        return stat.own() + stat.exitedChildren();
                    }
                    return stat.parent() == pid ? familyOf(stat.id(), all) : 0;
                })
                .sum();
    }

    private Usage combine(Usage other, int sign) {
        Map<String, Double> sums = new TreeMap<>(byProcess);
        other.byProcess.forEach((name, time) -> sums.merge(name, sign * time, Double::sum));
        return new Usage(
                seconds + sign * other.seconds, sums, jit + sign * other.jit, strangers + sign * other.strangers);
    }

    private static double jitOf(long pid) {
        return Stat.allIn(PROC.resolve(pid + "/task")).stream()
                .filter(Stat::isJitCompiler)
                .mapToDouble(Stat::own)
                .sum();
    }
}
