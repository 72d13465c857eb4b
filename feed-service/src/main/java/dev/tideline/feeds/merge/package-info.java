/** Finds the IDs that could be in a feed: in Redis as far as it is complete, and otherwise in Postgres. */
@NullMarked
package dev.tideline.feeds.merge;

import org.jspecify.annotations.NullMarked;
