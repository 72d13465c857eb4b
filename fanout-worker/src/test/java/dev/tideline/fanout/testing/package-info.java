/** The running worker that the tests share. */
@NullMarked
package dev.tideline.fanout.testing;

import org.jspecify.annotations.NullMarked;
