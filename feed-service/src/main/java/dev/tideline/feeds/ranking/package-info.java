/** The ranked feed: the top of the home feed, scored once and saved for a cursor to page through. */
@NullMarked
package dev.tideline.feeds.ranking;

import org.jspecify.annotations.NullMarked;
