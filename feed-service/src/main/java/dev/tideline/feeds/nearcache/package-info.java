/** Gives this service a near cache, which every look-up of a post, a profile or a viewer then uses. */
@NullMarked
package dev.tideline.feeds.nearcache;

import org.jspecify.annotations.NullMarked;
