/** Imports and exports users and their relations, in rows that name users by subject and posts by external ID. */
@NullMarked
package dev.tideline.follows.transfer;

import org.jspecify.annotations.NullMarked;
