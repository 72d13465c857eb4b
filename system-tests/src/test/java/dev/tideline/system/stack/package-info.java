/** A whole stack of real processes for a test to use and to break. */
@NullMarked
package dev.tideline.system.stack;

import org.jspecify.annotations.NullMarked;
