/** The one address in front of the services, for development only. */
@NullMarked
package dev.tideline.local.gateway;

import org.jspecify.annotations.NullMarked;
