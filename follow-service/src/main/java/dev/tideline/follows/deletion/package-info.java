/** Deletes accounts at once, and erases their relations afterwards. */
@NullMarked
package dev.tideline.follows.deletion;

import org.jspecify.annotations.NullMarked;
