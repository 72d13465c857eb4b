/** What a feed shows, at any depth and whatever Redis holds. */
@NullMarked
package dev.tideline.system.feed;

import org.jspecify.annotations.NullMarked;
