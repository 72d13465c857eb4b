/** Erases all that a deleted account has posted and uploaded. */
@NullMarked
package dev.tideline.posts.erasure;

import org.jspecify.annotations.NullMarked;
