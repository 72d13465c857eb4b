/** The rules of the public routes that span several services, or the gateway. */
@NullMarked
package dev.tideline.system.api;

import org.jspecify.annotations.NullMarked;
