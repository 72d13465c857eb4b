/** The events that tell an app's backend what its users have done. */
@NullMarked
package dev.tideline.common.publicevents;

import org.jspecify.annotations.NullMarked;
