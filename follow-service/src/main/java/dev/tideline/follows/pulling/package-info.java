/** Which authors are pulled instead of pushed, and the operator's commands that change it. */
@NullMarked
package dev.tideline.follows.pulling;

import org.jspecify.annotations.NullMarked;
