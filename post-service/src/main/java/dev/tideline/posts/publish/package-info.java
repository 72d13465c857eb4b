/** Publishing a post, exactly once. {@link Publisher} tells the story. */
@NullMarked
package dev.tideline.posts.publish;

import org.jspecify.annotations.NullMarked;
