package dev.tideline.bench.cpu;

import java.time.Duration;

/**
 * How costs are measured.
 *
 * @param utilisation the share of the machine that each subject's rate is set to take
 * @param warmUp the longest warm-up of code that has not run yet
 */
public record Pace(double utilisation, Duration warmUp, Duration window, int repeats) {}
