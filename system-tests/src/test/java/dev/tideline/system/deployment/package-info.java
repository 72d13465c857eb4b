/** The two ways to run the stack: the launcher, from its archive, and docker-compose.yml. */
@NullMarked
package dev.tideline.system.deployment;

import org.jspecify.annotations.NullMarked;
