/** The users, follows and posts of a run. All of it follows from a seed, so none of it is read back. */
@NullMarked
package dev.tideline.bench.data;

import org.jspecify.annotations.NullMarked;
