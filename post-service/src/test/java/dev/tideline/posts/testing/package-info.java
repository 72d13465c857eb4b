/** The running service that the tests share. */
@NullMarked
package dev.tideline.posts.testing;

import org.jspecify.annotations.NullMarked;
