/** An open-loop HTTP load generator that is cheap enough to share the cores with what it measures. */
@NullMarked
package dev.tideline.bench.load;

import org.jspecify.annotations.NullMarked;
