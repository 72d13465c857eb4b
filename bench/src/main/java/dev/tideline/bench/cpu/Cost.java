package dev.tideline.bench.cpu;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * What one operation costs, in microseconds of CPU.
 *
 * @param rate the operations a second that were achieved
 * @param utilisation the share of the machine that the benchmark took meanwhile, without the compilers
 * @param jit the compilers' share
 * @param strangers the share of all other processes
 * @param levelledOff false if the warm-up ran out of time first
 * @param repeats the sum of the counted processes, in each window
 */
public record Cost(
        String name,
        double rate,
        double utilisation,
        double jit,
        double strangers,
        boolean levelledOff,
        List<String> counted,
        Map<String, Double> byProcess,
        List<Double> repeats) {
    public double micros() {
        return microsOf(counted);
    }

    public double microsOf(Collection<String> processes) {
        return processes.stream()
                .mapToDouble(process -> byProcess.getOrDefault(process, 0.0))
                .sum();
    }

    public double lowest() {
        return Collections.min(repeats);
    }

    public double highest() {
        return Collections.max(repeats);
    }
}
