/** The benchmark. Start reading at {@code BenchCommand}, and then at {@code Scenario}. */
@NullMarked
package dev.tideline.bench;

import org.jspecify.annotations.NullMarked;
