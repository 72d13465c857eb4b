/** A small fictional community, loaded through the public API. */
@NullMarked
package dev.tideline.local.demo;

import org.jspecify.annotations.NullMarked;
