/** follow-service: users, and all that they have chosen to see or not to see. */
@NullMarked
package dev.tideline.follows;

import org.jspecify.annotations.NullMarked;
