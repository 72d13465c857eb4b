/** The running service that the tests share. */
@NullMarked
package dev.tideline.feeds.testing;

import org.jspecify.annotations.NullMarked;
