/** Holds the OpenAPI document to the services' code. */
@NullMarked
package dev.tideline.system.contract;

import org.jspecify.annotations.NullMarked;
