/** The table of posts, and the internal routes that read it. */
@NullMarked
package dev.tideline.posts.store;

import org.jspecify.annotations.NullMarked;
