/** fanout-worker: makes every background write to a feed. It has no database and no state of its own. */
@NullMarked
package dev.tideline.fanout;

import org.jspecify.annotations.NullMarked;
