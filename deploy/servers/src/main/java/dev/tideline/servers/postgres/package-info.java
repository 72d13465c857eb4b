/** A real PostgreSQL server, from binaries published as Maven artifacts. */
@NullMarked
package dev.tideline.servers.postgres;

import org.jspecify.annotations.NullMarked;
