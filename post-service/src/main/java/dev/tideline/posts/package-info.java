/** post-service: stores posts and announces them. */
@NullMarked
package dev.tideline.posts;

import org.jspecify.annotations.NullMarked;
