/** Who is registered, and under which handle. */
@NullMarked
package dev.tideline.follows.users;

import org.jspecify.annotations.NullMarked;
