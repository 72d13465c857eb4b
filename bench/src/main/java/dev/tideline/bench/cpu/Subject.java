package dev.tideline.bench.cpu;

import java.util.List;

/**
 * Something to measure.
 *
 * @param code names the code that it runs. Of the subjects that share it, only the first needs a long warm-up.
 * @param counted the processes whose time makes up its cost
 */
public record Subject(String name, String code, List<String> counted, Workload workload) {}
