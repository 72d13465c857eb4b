/** Turns a stream of candidate IDs into a full page. {@link HomeFeed} tells the story. */
@NullMarked
package dev.tideline.feeds.paging;

import org.jspecify.annotations.NullMarked;
