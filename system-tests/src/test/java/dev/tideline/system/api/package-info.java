/** The public routes, as an app meets them. */
@NullMarked
package dev.tideline.system.api;

import org.jspecify.annotations.NullMarked;
