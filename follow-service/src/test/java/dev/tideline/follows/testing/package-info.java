/** The running service that the tests share. */
@NullMarked
package dev.tideline.follows.testing;

import org.jspecify.annotations.NullMarked;
