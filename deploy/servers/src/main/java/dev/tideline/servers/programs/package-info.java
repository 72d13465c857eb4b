/** Finds programs on this machine, and keeps the ones that had to be unpacked or fetched. */
@NullMarked
package dev.tideline.servers.programs;

import org.jspecify.annotations.NullMarked;
