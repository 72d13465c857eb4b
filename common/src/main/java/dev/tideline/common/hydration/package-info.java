/** Turns posts into what one viewer is shown of them. Every route that shows a post comes through here. */
@NullMarked
package dev.tideline.common.hydration;

import org.jspecify.annotations.NullMarked;
