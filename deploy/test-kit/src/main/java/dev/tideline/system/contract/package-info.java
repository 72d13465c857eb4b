/** Holds the services' replies to the OpenAPI document. */
@NullMarked
package dev.tideline.system.contract;

import org.jspecify.annotations.NullMarked;
