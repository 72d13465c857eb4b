/** Work that a request may start but never waits for. */
@NullMarked
package dev.tideline.common.background;

import org.jspecify.annotations.NullMarked;
