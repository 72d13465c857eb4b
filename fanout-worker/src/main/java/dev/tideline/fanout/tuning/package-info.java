/** Tells the operator when Redis is not set up for timelines. */
@NullMarked
package dev.tideline.fanout.tuning;

import org.jspecify.annotations.NullMarked;
