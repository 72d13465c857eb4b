/** The processes under test, and the ways into their stores. */
@NullMarked
package dev.tideline.bench.stack;

import org.jspecify.annotations.NullMarked;
