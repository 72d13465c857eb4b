/** feed-service: builds the pages of feeds, and serves live feeds. */
@NullMarked
package dev.tideline.feeds;

import org.jspecify.annotations.NullMarked;
