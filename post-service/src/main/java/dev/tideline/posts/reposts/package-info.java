/** What a repost points at, and that a user has only one plain repost of a post. */
@NullMarked
package dev.tideline.posts.reposts;

import org.jspecify.annotations.NullMarked;
