/** Users as the caller sees them: profiles, and lists of them. */
@NullMarked
package dev.tideline.follows.directory;

import org.jspecify.annotations.NullMarked;
