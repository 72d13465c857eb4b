/** Small files that must never be seen half-written. */
@NullMarked
package dev.tideline.local.files;

import org.jspecify.annotations.NullMarked;
