/** The write baselines: other ways to put a post into its followers' feeds. */
@NullMarked
package dev.tideline.bench.pushing;

import org.jspecify.annotations.NullMarked;
