/** A real Redis or Valkey server, from PATH or from the package manager at hand. */
@NullMarked
package dev.tideline.servers.redis;

import org.jspecify.annotations.NullMarked;
