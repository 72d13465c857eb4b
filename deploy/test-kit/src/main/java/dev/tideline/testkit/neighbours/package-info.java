/** In-memory stand-ins for post-service and follow-service, for the tests of the services that call them. */
@NullMarked
package dev.tideline.testkit.neighbours;

import org.jspecify.annotations.NullMarked;
