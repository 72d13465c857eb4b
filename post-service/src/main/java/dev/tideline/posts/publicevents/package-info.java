/** Tells the app's backend of posts that are created, edited and deleted. */
@NullMarked
package dev.tideline.posts.publicevents;

import org.jspecify.annotations.NullMarked;
