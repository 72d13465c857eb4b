/** Takes a new post to its author's followers. */
@NullMarked
package dev.tideline.fanout.delivery;

import org.jspecify.annotations.NullMarked;
