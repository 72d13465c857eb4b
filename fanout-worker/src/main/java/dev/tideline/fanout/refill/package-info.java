/** Fills feeds ahead of their readers: after a follow or an unfollow, near a floor, and after Redis has lost them. */
@NullMarked
package dev.tideline.fanout.refill;

import org.jspecify.annotations.NullMarked;
