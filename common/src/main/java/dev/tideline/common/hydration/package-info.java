/** Turns posts into what one viewer is shown of them. */
@NullMarked
package dev.tideline.common.hydration;

import org.jspecify.annotations.NullMarked;
