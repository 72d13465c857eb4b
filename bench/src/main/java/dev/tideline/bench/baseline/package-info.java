/** The server of the read baselines: a page by SQL alone, and a fixed reply. */
@NullMarked
package dev.tideline.bench.baseline;

import org.jspecify.annotations.NullMarked;
