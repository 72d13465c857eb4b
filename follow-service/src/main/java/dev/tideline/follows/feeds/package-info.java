/** What the other services ask in order to build feeds. */
@NullMarked
package dev.tideline.follows.feeds;

import org.jspecify.annotations.NullMarked;
