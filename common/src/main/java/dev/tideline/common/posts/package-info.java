/** What post-service tells the other services about posts, and how a post is shown. */
@NullMarked
package dev.tideline.common.posts;

import org.jspecify.annotations.NullMarked;
