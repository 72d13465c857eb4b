/** Posts by their IDs: reading, editing and deleting them. */
@NullMarked
package dev.tideline.posts.permalink;

import org.jspecify.annotations.NullMarked;
