/** Follows, blocks, mutes and hidden posts. {@link Relations} has their rules. */
@NullMarked
package dev.tideline.follows.relations;

import org.jspecify.annotations.NullMarked;
