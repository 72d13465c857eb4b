/** The routes for the other services. */
@NullMarked
package dev.tideline.posts.internal;

import org.jspecify.annotations.NullMarked;
