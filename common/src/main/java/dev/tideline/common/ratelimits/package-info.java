/** How many requests one user may make. */
@NullMarked
package dev.tideline.common.ratelimits;

import org.jspecify.annotations.NullMarked;
