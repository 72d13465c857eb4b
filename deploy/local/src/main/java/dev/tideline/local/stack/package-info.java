/** The processes that make up a local stack, and how they find one another. */
@NullMarked
package dev.tideline.local.stack;

import org.jspecify.annotations.NullMarked;
