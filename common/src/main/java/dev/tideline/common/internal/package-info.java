/** How one service calls another. */
@NullMarked
package dev.tideline.common.internal;

import org.jspecify.annotations.NullMarked;
