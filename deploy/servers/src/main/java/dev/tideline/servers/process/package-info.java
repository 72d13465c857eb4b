/** Runs a server as a child process that never outlives this JVM. */
@NullMarked
package dev.tideline.servers.process;

import org.jspecify.annotations.NullMarked;
