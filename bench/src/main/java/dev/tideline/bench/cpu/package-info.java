/** CPU time per operation and process, as the kernel counts it. */
@NullMarked
package dev.tideline.bench.cpu;

import org.jspecify.annotations.NullMarked;
