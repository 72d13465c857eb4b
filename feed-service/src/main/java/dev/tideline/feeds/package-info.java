/** feed-service: builds the pages of home feeds. */
@NullMarked
package dev.tideline.feeds;

import org.jspecify.annotations.NullMarked;
