/** One story through the whole stack, which shows that its parts fit together. */
@NullMarked
package dev.tideline.system.journey;

import org.jspecify.annotations.NullMarked;
